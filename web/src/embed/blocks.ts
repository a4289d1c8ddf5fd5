// Reads the text of code blocks back out of the markup that site generators and highlighters make.

/** An element, as far as it matters here, so that a DOM and a parsed file are read by one rule. */
export interface Markup {
  /** In lower case. */
  tag: string
  attribute(name: string): string | undefined
  children: (Markup | string)[]
}

const controlTags = new Set(['aside', 'button', 'nav', 'script', 'style', 'svg'])

// Line numbers and copy buttons, as Chroma, Pygments, Rouge, Prism, highlight.js and Hexo name them.
const decorationClass =
  /^(lnt?|linenos?|linenodiv|line-number|line-numbers-rows|(rouge-)?gutter|hljs-ln-numbers|codeLineNumber_.*|copy(btn|-?button|-code.*)?)$/

const lineTags = new Set(['div', 'p', 'tr'])
const lineClass = /^(line|token-line|.*code-line)$/

/** The text of each code block inside an element, in order. */
export function codeBlocks(element: Markup): string[] {
  return elementsIn(element).flatMap((child) => {
    if (child.tag !== 'pre') return codeBlocks(child)
    const text = blockText(child)
    return element.tag === 'td' && /^[\d\s]*$/.test(text) ? [] : [text]
  })
}

function elementsIn(element: Markup): Markup[] {
  return element.children
    .filter((child) => typeof child !== 'string')
    .filter((child) => !hasClass(child, decorationClass))
}

function blockText(pre: Markup): string {
  // Beside a single <code> there are only captions and toolbars.
  const [code, ...others] = elementsIn(pre).filter(({ tag }) => tag === 'code')
  return textOf(code && others.length === 0 ? code : pre)
    .replaceAll('\u00a0', ' ')
    .replace(/^\n+/, '')
}

function textOf(element: Markup): string {
  const children = element.children.filter((child) => typeof child === 'string' || !isDecoration(child))
  return children
    .map((child, index) => {
      if (typeof child === 'string') return child
      if (child.tag === 'br') return '\n'
      const text = textOf(child)
      return isLine(child) && !text.endsWith('\n') && !isBreak(children[index + 1]) ? `${text}\n` : text
    })
    .join('')
}

function isDecoration(element: Markup): boolean {
  return (
    controlTags.has(element.tag) ||
    hasClass(element, decorationClass) ||
    element.attribute('aria-hidden') === 'true' ||
    /user-select:\s*none/.test(element.attribute('style') ?? '')
  )
}

const isLine = (element: Markup) => lineTags.has(element.tag) || hasClass(element, lineClass)

const isBreak = (node?: Markup | string) => (typeof node === 'string' ? node.startsWith('\n') : node?.tag === 'br')

const hasClass = (element: Markup, pattern: RegExp) =>
  (element.attribute('class') ?? '').split(/\s+/).some((name) => pattern.test(name))
