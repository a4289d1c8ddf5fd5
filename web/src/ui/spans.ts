export interface Span {
  text: string
  code: boolean
}

const codeSpan = /(?<!`)(`+)(?!`)(.+?)(?<!`)\1(?!`)/gs

/** Splits a sentence at its CommonMark code spans. No other markup has a meaning. */
export function spans(sentence: string): Span[] {
  return sentence
    .split(codeSpan)
    .map((text, index) =>
      index % 3 === 2 ? { text: text.replace(/^ (.*\S.*) $/s, '$1'), code: true } : { text, code: false },
    )
    .filter((span, index) => index % 3 !== 1 && span.text !== '')
}

/** The sentence without its backticks, for a tooltip or a screen reader. */
export function plainText(sentence: string): string {
  return spans(sentence)
    .map((span) => span.text)
    .join('')
}
