import { render } from 'preact'
import { spans } from './spans.ts'

/** A value up to this long moves to the next line whole, instead of breaking at a hyphen. */
const shortValue = 24

/** A sentence from the engine: code spans are drawn as code, and everything else stays plain text. */
export function Text({ children }: { children: string }) {
  return (
    <>
      {spans(children).map((span) =>
        span.code ? <code class={span.text.length <= shortValue ? 'whole' : undefined}>{span.text}</code> : span.text,
      )}
    </>
  )
}

/** The same as an element, for the editors' tooltips. */
export function textElement(sentence: string): HTMLElement {
  const element = document.createElement('span')
  render(<Text>{sentence}</Text>, element)
  return element
}
