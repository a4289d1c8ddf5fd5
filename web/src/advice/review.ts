import type { Methods, Range } from '../engine/index.ts'
import { redactedSources } from '../share/placeholders.ts'
import { byCause } from './causes.ts'
import type { AdviceProps } from './props.ts'

function item(text: string, at: Range | undefined): string {
  return at ? `- ${text} (${at.source}:${at.line})` : `- ${text}`
}

function section(heading: string, items: string[]): string[] {
  return items.length > 0 ? [`**${heading}**`, items.join('\n')] : []
}

/** The holes as Markdown. The map is drawn again without secrets, because its sentences quote the texts. */
export async function review({ session, scenario }: AdviceProps, map: Methods['coverage']['params']): Promise<string> {
  const engine = await session.connection.background()
  const { scenario: redacted } = await engine.call('redact', {}, scenario)
  const drawn = await engine.call('coverage', map, redacted)
  const holes = byCause(drawn).flatMap(({ heading, holes }) =>
    section(
      heading,
      holes.map(({ title, example }) => item(`${title}. ${example.summary}`, example.at)),
    ),
  )
  const undecided = drawn.undecided.map(({ title, summary, at }) => item(`${title}. ${summary}`, at))
  const gaps = drawn.gaps.map(({ text, at }) => item(text, at))
  const caveat = redactedSources(redacted).length > 0 ? ['Secrets were replaced by placeholders.'] : []
  const paragraphs = [
    drawn.sentence,
    'What gets past it:',
    ...holes,
    ...section('Errors and unknowns', undecided),
    ...section('Not explored', gaps),
    ...caveat,
  ]
  return `${paragraphs.join('\n\n')}\n`
}
