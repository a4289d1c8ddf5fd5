import { render } from 'preact'
import { spans } from './spans.ts'

/** A value up to this long moves to the next line whole, instead of breaking at a hyphen. */
const shortValue = 24

/** Code that may break after each field of a path, and so seldom inside a name. */
export function Path({ children }: { children: string }) {
  const fields = children.split(/(?<=[\w\]]\.)(?=[a-z])/i)
  return <code>{fields.flatMap((field, position) => (position > 0 ? [<wbr key={position} />, field] : field))}</code>
}

function Value({ text }: { text: string }) {
  return text.length <= shortValue ? <code class="whole">{text}</code> : <Path>{text}</Path>
}

/** A sentence from the engine: code spans are drawn as code, and everything else stays plain text. */
export function Text({ children }: { children: string }) {
  return <>{spans(children).map(({ code, text }) => (code ? <Value text={text} /> : text))}</>
}

/** The same as an element, for the editors' tooltips. */
export function textElement(sentence: string): HTMLElement {
  const element = document.createElement('span')
  render(<Text>{sentence}</Text>, element)
  return element
}
