import { yamlLanguage } from '@codemirror/lang-yaml'
import { highlightCode } from '@lezer/highlight'
import type { ComponentChild } from 'preact'
import { highlighter } from '../editor/yaml.ts'

/** Highlighted YAML that is no editor, so that it can stand inside a label and takes no focus. */
export function Yaml({ text }: { text: string }) {
  const source = text.trimEnd()
  const lines: ComponentChild[][] = [[]]
  highlightCode(
    source,
    yamlLanguage.parser.parse(source),
    highlighter,
    (part, classes) => lines.at(-1)?.push(classes ? <span class={classes}>{part}</span> : part),
    () => lines.push([]),
  )
  const indents = source.split('\n').map((line) => line.search(/[^ -]|$/))
  return (
    <span class="yaml">
      {lines.map((parts, index) => (
        <span key={index} style={{ '--hang': `${(indents[index] ?? 0) + 2}ch` }}>
          {parts}
        </span>
      ))}
    </span>
  )
}
