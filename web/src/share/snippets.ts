// What the Share dialog offers to copy. In each, the user's text stays text.
import type { Scenario } from '../engine/index.ts'

const entity = (char: string) => `&#${char.charCodeAt(0)};`

// Besides markup: braces that a site's templates would expand, and blank lines, which end HTML in Markdown.
const escapeHTML = (text: string) => text.replace(/[&<>]|\{(?=[{%#])|\n(?=[ \t]*\n)/g, entity)

const attribute = (name: string, value?: string) =>
  value ? ` ${name}="${escapeHTML(value).replaceAll('"', '&quot;')}"` : ''

interface Expected {
  outcome: string
  status?: string
  rule?: string
}

/** The element that shows a scenario. With `expected`, `whymatch check` keeps it true. */
export function embedSnippet(site: URL, scenario: Scenario, expected?: Expected): string {
  const texts = [scenario.policy, scenario.request, scenario.cluster]
  while (texts.length > 1 && !texts.at(-1)?.trim()) texts.pop()
  // A later release may know what this one does not, which must not fail the check.
  const status = expected?.status === 'unknown' ? undefined : expected?.status
  const attributes = [
    attribute('rule', expected?.rule),
    attribute('expect', expected?.outcome),
    attribute('expect-status', status),
  ]
  return [
    `<script type="module"${attribute('src', new URL('embed.js', site).href)}></script>`,
    '',
    `<why-match${attributes.join('')}>`,
    ...texts.map((text) => `<pre><code class="language-yaml">${escapeHTML(text)}</code></pre>`),
    '</why-match>',
  ].join('\n')
}

export function iframeSnippet(link: URL): string {
  const source = new URL(`embed.html${link.hash}`, link).href
  return `<iframe${attribute('src', source)} title="Does this Kyverno rule apply?" width="100%" height="720" loading="lazy" style="border: 0"></iframe>`
}
