import { type Copyable, CopyButton } from './CopyButton.tsx'

/** Text to read and copy: a command, a snippet, a link. */
export function CodeBlock({ text, copied }: { text: string; copied: Copyable }) {
  return (
    <div class="code-block">
      <CopyButton text={copied} variant="quiet" small />
      <pre>{text.trimEnd()}</pre>
    </div>
  )
}
