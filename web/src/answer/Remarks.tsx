import type { ComponentChildren } from 'preact'
import type { AdviceProps } from '../advice/props.ts'
import { YamlView } from '../editor/Editor.tsx'
import type { Trace } from '../engine/index.ts'
import { Disclosure } from '../ui/index.ts'
import { advice } from './advice.ts'
import { Notes } from './Notes.tsx'
import { Checks } from './onDemand.ts'
import type { AnswerView } from './view.ts'

function Details({ view, trace, children }: { view: AnswerView; trace: Trace; children: ComponentChildren }) {
  return (
    <div>
      {children}
      <Disclosure summary="Every check">
        <Checks view={view} stages={trace.stages} />
      </Disclosure>
      {trace.generated && (
        <Disclosure summary="What Kyverno generates from it">
          <YamlView text={trace.generated} label="Generated rule" />
        </Disclosure>
      )}
      {trace.clusterChecks && (
        <Disclosure summary="Still nothing happens? What only the cluster knows">
          <div class="stack">
            <Notes view={view} notes={trace.clusterChecks} icon="question" />
          </div>
        </Disclosure>
      )}
    </div>
  )
}

interface RemarksProps {
  view: AnswerView
  trace: Trace
  advised: AdviceProps
  /** The way to pass comes first for a violation, so the ways around the rule are folded. */
  fails: boolean
}

/** What stands under the selected result: its notes, its flips and its details. */
export function Remarks({ view, trace, advised, fails }: RemarksProps) {
  const flips = !view.readOnly && <advice.Flips {...advised} isFolded={fails} />
  return (
    <>
      <Notes view={view} notes={trace.origins} icon="pen" />
      <Notes
        view={view}
        notes={[...(trace.enforcement ? [trace.enforcement] : []), ...(trace.notes ?? [])]}
        icon="info"
      />
      {!fails && flips}
      <Details view={view} trace={trace}>
        {flips && fails && <Disclosure summary="When it would not apply">{flips}</Disclosure>}
      </Details>
    </>
  )
}
