import MarkdownIt from 'markdown-it'
import { type DefaultTreeAdapterTypes as HTML, parse } from 'parse5'
import type { Markup } from '../embed/source.ts'
import type { File } from './files.ts'

export const pageFiles = /\.(md|markdown|mdx|html?)$/i

const lineAttribute = 'data-whymatch-line'

/** The <why-match> elements of an HTML or a Markdown file, as a browser would get them. */
export function findEmbeds({ name, text }: File): { line: number; element: Markup }[] {
  if (!/why-match/i.test(text)) return []
  const numbered = text
    .split(/\r\n?|\n/)
    .map((line, index) => line.replace(/(<|\{\{[<%]\s*)why-match(?![\w-])/gi, `$& ${lineAttribute}="${index + 1}"`))
    .join('\n')
  const html = /\.html?$/i.test(name) ? numbered : new MarkdownIt({ html: true }).render(withoutShortcodes(numbered))
  return embedsIn(parse(html)).map((element) => ({ line: Number(element.attribute(lineAttribute)), element }))
}

/** Writes the Hugo shortcode of docs/embeds.md as the element that it stands for. */
function withoutShortcodes(markdown: string): string {
  return markdown.replace(
    /^([ \t]*)\{\{[<%]\s*(\/?why-match(?![\w-]).*?)\s*(\/?)[>%]\}\}/gm,
    (_, indent, tag, selfClosing) => `\n${indent}<${tag}>${selfClosing && '</why-match>'}\n`,
  )
}

function embedsIn(parent: HTML.ParentNode): Markup[] {
  return parent.childNodes.flatMap((node) => {
    if (!('tagName' in node)) return []
    return node.tagName === 'why-match' ? [asMarkup(node), ...embedsIn(node)] : embedsIn(node)
  })
}

function asMarkup({ tagName, attrs, childNodes }: HTML.Element): Markup {
  return {
    tag: tagName,
    attribute: (name) => attrs.find((attribute) => attribute.name === name)?.value,
    children: childNodes.flatMap((node): Markup['children'] => {
      if ('tagName' in node) return [asMarkup(node)]
      return 'value' in node ? [node.value] : []
    }),
  }
}
