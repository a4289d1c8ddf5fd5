import type { ComponentChildren } from 'preact'
import { Answer } from '../answer/Answer.tsx'
import { Problems } from '../answer/Problems.tsx'
import { SessionMessage } from './SessionMessage.tsx'
import { ClusterDrawer, SourcePane } from './SourcePane.tsx'
import type { Session } from './session.ts'

interface LiveScenarioProps {
  session: Session
  /** Nothing can change the text, so no fix or flip is offered. */
  readOnly?: boolean
  /** The text can be edited, but no fix or flip is offered to do it, for a task. */
  unaided?: boolean
  /** Shows the texts and nothing of the answer, for a question. */
  concealed?: boolean
  /** Leaves out the request's editor and the results, for a task about the policy alone. */
  policyOnly?: boolean
  /** Buttons for the foot of the frame. */
  children?: ComponentChildren
}

/** The editors and the answer in a compact frame, for embeds, lessons and drills. */
export function LiveScenario({ session, readOnly, unaided, concealed, policyOnly, children }: LiveScenarioProps) {
  const pane = { session, readOnly, concealed }
  const showsCluster = session.clusterOpen.value || session.buffers.cluster.text.value.trim() !== ''
  return (
    <div class="live-scenario">
      <div class="live-editors">
        <SourcePane {...pane} source="policy" />
        {!policyOnly && <SourcePane {...pane} source="request" />}
      </div>
      {showsCluster && <ClusterDrawer {...pane} />}
      {!concealed && <Problems session={session} readOnly={readOnly || unaided} />}
      <SessionMessage session={session} />
      {!concealed && !policyOnly && <Answer session={session} readOnly={readOnly || unaided} />}
      {children && <div class="live-foot row">{children}</div>}
    </div>
  )
}
