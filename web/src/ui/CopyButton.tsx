import { useEffect, useState } from 'preact/hooks'
import { Button, type ButtonProps } from './Button.tsx'

const feedbackMs = 2000

/** A text, or how to make it once it is asked for. */
export type Copyable = string | (() => Promise<string>)

async function writeToClipboard(text: Copyable): Promise<void> {
  if (typeof text === 'string') return navigator.clipboard.writeText(text)
  // Safari allows a write only during the click, so the clipboard is given a promise.
  const blob = text().then((made) => new Blob([made], { type: 'text/plain' }))
  await Promise.all([blob, navigator.clipboard.write([new ClipboardItem({ 'text/plain': blob })])])
}

export function CopyButton({ text, children = 'Copy', ...props }: ButtonProps & { text: Copyable }) {
  const [feedback, setFeedback] = useState<'Copied' | 'Could not copy'>()
  useEffect(() => {
    const timer = feedback && setTimeout(() => setFeedback(undefined), feedbackMs)
    return () => clearTimeout(timer)
  }, [feedback])

  async function copy() {
    try {
      await writeToClipboard(text)
      setFeedback('Copied')
    } catch {
      setFeedback('Could not copy')
    }
  }

  return (
    <Button icon={feedback === 'Copied' ? 'check' : 'copy'} onClick={copy} {...props}>
      <span aria-live="polite">{feedback ?? children}</span>
    </Button>
  )
}
