import { EditorState, type Extension } from '@codemirror/state'
import { EditorView, placeholder as placeholderText } from '@codemirror/view'
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks'
import { TextBuffer } from './buffer.ts'
import { marking } from './marks.ts'
import { yamlEditing } from './yaml.ts'

interface EditorProps {
  buffer: TextBuffer
  /** The accessible name. */
  label: string
  readOnly?: boolean | undefined
  placeholder?: string
  /** More behaviour. Keep the value the same between renders. */
  extension?: Extension | undefined
}

export function Editor({ buffer, label, readOnly = false, placeholder, extension }: EditorProps) {
  const parent = useRef<HTMLDivElement>(null)
  const extensions = useMemo(
    () => [
      yamlEditing,
      marking,
      EditorState.readOnly.of(readOnly),
      EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0', ...(readOnly && { inputmode: 'none' }) }),
      placeholder && !readOnly ? placeholderText(placeholder) : [],
      extension ?? [],
    ],
    [label, readOnly, placeholder, extension],
  )
  useLayoutEffect(() => (parent.current ? buffer.show(parent.current, extensions) : undefined), [buffer])
  useLayoutEffect(() => buffer.configure(extensions), [extensions])
  return <div class="editor" ref={parent} />
}

/** Highlighted YAML to read. */
export function YamlView({ text, label }: { text: string; label: string }) {
  const buffer = useMemo(() => new TextBuffer(text.trimEnd()), [text])
  return (
    <div class="yaml-view">
      <Editor buffer={buffer} label={label} readOnly />
    </div>
  )
}
