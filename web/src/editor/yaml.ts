import { defaultKeymap, historyKeymap } from '@codemirror/commands'
import { yaml } from '@codemirror/lang-yaml'
import { syntaxHighlighting } from '@codemirror/language'
import type { Extension } from '@codemirror/state'
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from '@codemirror/view'
import { tagHighlighter, tags } from '@lezer/highlight'
import { hangingIndent } from './hangingIndent.ts'

export const highlighter = tagHighlighter([
  { tag: tags.propertyName, class: 'yaml-key' },
  { tag: tags.string, class: 'yaml-string' },
  { tag: [tags.labelName, tags.typeName, tags.keyword, tags.meta], class: 'yaml-special' },
  { tag: tags.comment, class: 'yaml-comment' },
  { tag: [tags.separator, tags.punctuation], class: 'yaml-punctuation' },
])

/** What every editor has. Tab is left unbound, so that it always moves the focus on. */
export const yamlEditing: Extension = [
  yaml(),
  syntaxHighlighting(highlighter),
  lineNumbers(),
  highlightSpecialChars({ addSpecialChars: /\u00a0/ }),
  EditorView.lineWrapping,
  hangingIndent,
  keymap.of([...defaultKeymap, ...historyKeymap]),
]
