import type { Source } from '../engine/index.ts'
import type { Session } from '../playground/session.ts'
import './drop.css'

const holdsFiles = (event: DragEvent) => event.dataTransfer?.types.includes('Files')
const showTarget = (shown: boolean) => document.body.classList.toggle('dropping', shown)

/** Opens files that are dropped anywhere in the window. */
export function acceptDrops(playground: Session): void {
  let leaving: ReturnType<typeof setTimeout> | undefined
  // In the capture phase, because an editor would paste the file in at the pointer.
  const listen = (type: 'dragover' | 'drop', listener: (event: DragEvent) => void) =>
    addEventListener(
      type,
      (event) => {
        if (!holdsFiles(event)) return
        event.preventDefault()
        event.stopPropagation()
        clearTimeout(leaving)
        showTarget(type === 'dragover')
        listener(event)
      },
      true,
    )

  // dragover repeats while the drag lasts, whereas dragleave fires for every element on the way.
  listen('dragover', () => {
    leaving = setTimeout(showTarget, 600, false)
  })
  listen('drop', async ({ dataTransfer, target }) => {
    // The items are gone once the event is over.
    const items = [...(dataTransfer?.items ?? [])].map((item) => item.webkitGetAsEntry() ?? item.getAsFile())
    const into = (target as Element).closest<HTMLElement>('[data-source]')?.dataset.source as Source | undefined
    const { receiveFiles } = await import('./receiveFiles.ts')
    await receiveFiles(
      playground,
      items.filter((item) => item !== null),
      into,
    )
  })
}
