import { CopyButton } from './CopyButton.tsx'

/** Text to read and copy: a command, a snippet, a link. */
export function CodeBlock({ text }: { text: string }) {
  return (
    <div class="code-block">
      <CopyButton text={text} variant="quiet" small />
      <pre>{text.trimEnd()}</pre>
    </div>
  )
}
