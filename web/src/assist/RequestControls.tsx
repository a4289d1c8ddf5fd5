import type { ComponentChildren } from 'preact'
import { shortUsername } from '../answer/username.ts'
import type { AssistField } from '../engine/index.ts'
import type { Session } from '../playground/session.ts'
import { lazy, Menu } from '../ui/index.ts'

const Choices = lazy(async () => (await import('./Choices.tsx')).Choices)

/** Menus that change the selected request by editing its text. */
export function RequestControls({ session }: { session: Session }) {
  const { readable, hasAnswered } = session.evaluation
  const report = readable.value?.report
  const index = session.selection.request.value
  const request = report?.requests[index]
  const unreadable = session.evaluation.latest.value?.report.unreadable?.includes('request')
  const several = (report?.requests.length ?? 0) > 1

  const menu = (field: AssistField, name: string, label: ComponentChildren, title?: string) => (
    <Menu
      label={
        <>
          <span class="visually-hidden">{name}: </span>
          {label}
        </>
      }
      title={title}
      disabled={field === 'template' ? !hasAnswered.value : unreadable}
    >
      {(close) => <Choices session={session} field={field} index={index} onChosen={close} />}
    </Menu>
  )

  return (
    <>
      <div class="request-templates">{menu('template', 'Replace the request', 'Templates')}</div>
      <div class="request-controls">
        {several && (
          <span class="pane-count">
            {index + 1} of {report?.requests.length}
          </span>
        )}
        {request &&
          menu('operation', 'Operation', <strong>{request.background ? 'Background scan' : request.operation}</strong>)}
        {request &&
          !request.background &&
          menu(
            'requester',
            'Requester',
            <>
              by <strong>{shortUsername(request.username ?? '')}</strong>
            </>,
            request.username,
          )}
        {request?.namespace &&
          menu(
            'namespace',
            'Namespace',
            <>
              in <strong>{request.namespace}</strong>
            </>,
          )}
      </div>
    </>
  )
}
