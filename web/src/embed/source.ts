import { LinkError, type LinkSources, type Opened, openExample, openLink } from '../link/index.ts'
import { codeBlocks, type Markup } from './blocks.ts'

export type { Markup }

const mistake = (message: string) => new LinkError('damaged', message)

/** The scenario that a <why-match> element gives. A rejection's message is for the page's author. */
export async function readEmbed(element: Markup, sources: LinkSources): Promise<Opened> {
  const example = element.attribute('example')
  const link = element.attribute('link')
  if (example && link) throw mistake('This embed has both example and link. Keep one of them.')
  if (example) return openExample(example, sources)
  if (link) {
    const opened = await openLink(link, sources)
    if (!opened) throw mistake('This embed’s link holds no scenario. Copy one from the playground’s Share dialog.')
    return opened
  }
  const [policy, request = '', cluster = '', ...extra] = codeBlocks(element)
  if (policy === undefined)
    throw mistake('This embed has no code block, example or link. In Markdown, leave a blank line after the tag.')
  if (extra.length > 0) {
    throw mistake(
      `This embed has ${3 + extra.length} code blocks, and takes three at most: policy, request and cluster.`,
    )
  }
  return { scenario: { policy, request, cluster }, notes: [] }
}
