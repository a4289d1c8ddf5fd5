import { type ExampleInfo, loadExample } from '../assets/examples.ts'
import { messageOf } from '../engine/errors.ts'
import type { About, Session } from '../playground/session.ts'
import { showPlayground } from './route.ts'

export function aboutExample({ name, title, lesson }: ExampleInfo): About {
  return { title, lesson, example: name }
}

export async function showExample(session: Session, name: string): Promise<void> {
  showPlayground()
  try {
    const example = await loadExample(name)
    if (example) session.open(example, aboutExample(example))
  } catch (error) {
    const action = { label: 'Retry', run: () => showExample(session, name) }
    session.message.value = { text: `The example could not be loaded. ${messageOf(error)}`, severity: 'error', action }
  }
}
