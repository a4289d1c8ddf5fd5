import { Problems } from '../answer/Problems.tsx'
import { RequestControls } from '../assist/RequestControls.tsx'
import { AnswerPane } from './AnswerPane.tsx'
import { SessionMessage } from './SessionMessage.tsx'
import { ClusterDrawer, SourcePane } from './SourcePane.tsx'
import type { Session } from './session.ts'
import { VerdictBar } from './VerdictBar.tsx'

/** The full-size editors and the answer. */
export function Playground({ session }: { session: Session }) {
  return (
    <div class="playground">
      <div class="workbench">
        <SourcePane session={session} source="policy" />
        <div class="request-column">
          <SourcePane session={session} source="request">
            <RequestControls session={session} />
          </SourcePane>
          <ClusterDrawer session={session} />
        </div>
        <Problems session={session} />
      </div>
      <AnswerPane session={session} />
      <div class="floating">
        <SessionMessage session={session} />
        <VerdictBar session={session} />
      </div>
    </div>
  )
}
