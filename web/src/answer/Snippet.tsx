import { CodeBlock } from '../ui/index.ts'
import type { AnswerView } from './view.ts'

const comment = '# '

/** The engine finds copies of a scenario's secrets only in that scenario, so the text joins it as comments. */
async function withoutSecrets({ session, scenario }: AnswerView, text: string): Promise<string> {
  const comments = text.split('\n').map((line) => comment + line)
  const cluster = [scenario.cluster, '---', ...comments].join('\n')
  const engine = await session.connection.engine()
  const redaction = await engine.call('redact', {}, { ...scenario, cluster })
  if (redaction.withheld.length > 0) throw new Error('The text could not be checked for secrets.')
  const redacted = redaction.scenario.cluster.split('\n').slice(-comments.length)
  return redacted.map((line) => line.slice(comment.length)).join('\n')
}

/** A command, YAML or a setting to copy. It can quote the scenario, whose secrets stay out of the clipboard. */
export function Snippet({ view, text }: { view: AnswerView; text: string }) {
  return <CodeBlock text={text} copied={() => withoutSecrets(view, text)} />
}
