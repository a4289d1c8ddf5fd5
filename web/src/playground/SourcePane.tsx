import type { ComponentChildren } from 'preact'
import { useLayoutEffect, useMemo } from 'preact/hooks'
import { useEditorHelp } from '../assist/useEditorHelp.ts'
import { Editor } from '../editor/Editor.tsx'
import type { Source } from '../engine/index.ts'
import { count, Icon } from '../ui/index.ts'
import { annotate } from './annotate.ts'
import { reportCursor } from './cursor.ts'
import type { Session } from './session.ts'
import { sourceLabels } from './sources.ts'

const placeholders: Record<Source, string> = {
  policy: 'Paste a policy, several policies, or only a match block.',
  request: 'Paste a manifest or an AdmissionReview, to see whether the rule applies and whether it passes.',
  cluster:
    'Optional. Objects here exist in the cluster: Namespaces, roles and bindings, CRDs, and whatever a rule looks up, clones or changes. Kyverno’s Helm values go here too.',
}

export interface PaneProps {
  session: Session
  readOnly?: boolean | undefined
  /** Gives nothing of the answer away: no marks and no underlines. */
  concealed?: boolean | undefined
}

function SourceEditor({ session, source, concealed, readOnly }: PaneProps & { source: Source }) {
  useLayoutEffect(() => (concealed ? undefined : annotate(session, source)), [session, source, concealed])
  const help = useEditorHelp(session, source, !readOnly)
  const cursor = useMemo(() => (source === 'request' ? reportCursor(session.selection) : []), [session, source])
  const extension = useMemo(() => [cursor, help ?? []], [cursor, help])
  return (
    <Editor
      buffer={session.buffers[source]}
      label={sourceLabels[source]}
      placeholder={placeholders[source]}
      readOnly={readOnly}
      extension={extension}
    />
  )
}

function paneClass(session: Session, source: Source): string {
  return `pane pane-${source} ${session.evaluation.stale.value ? 'stale' : ''}`
}

/** The policy's or the request's editor under its heading. The children go between the two. */
export function SourcePane({ children, ...props }: PaneProps & { source: Source; children?: ComponentChildren }) {
  return (
    <div class={paneClass(props.session, props.source)} data-source={props.source}>
      <div class="pane-head">
        <span class="pane-title">{sourceLabels[props.source]}</span>
      </div>
      {children}
      <SourceEditor {...props} />
    </div>
  )
}

export function ClusterDrawer(props: PaneProps) {
  const { clusterOpen, buffers } = props.session
  const text = buffers.cluster.text.value.trim()
  return (
    <div class={paneClass(props.session, 'cluster')} data-source="cluster">
      <button
        type="button"
        class="pane-head"
        aria-expanded={clusterOpen.value}
        onClick={() => (clusterOpen.value = !clusterOpen.value)}
      >
        <Icon name="chevron" />
        <span class="pane-title">{sourceLabels.cluster}</span>
        {text && <span class="pane-count">{count(text.split('\n').length, 'line')}</span>}
        <span class="pane-hint">{text ? 'its objects and settings' : 'a default installation'}</span>
      </button>
      {clusterOpen.value && <SourceEditor {...props} source="cluster" />}
    </div>
  )
}
