import { useEffect, useState } from 'preact/hooks'
import { Button, type ButtonProps } from './Button.tsx'

const feedbackMs = 2000

export function CopyButton({ text, children = 'Copy', ...props }: ButtonProps & { text: string }) {
  const [feedback, setFeedback] = useState<'Copied' | 'Copying was refused'>()
  useEffect(() => {
    const timer = feedback && setTimeout(() => setFeedback(undefined), feedbackMs)
    return () => clearTimeout(timer)
  }, [feedback])

  async function copy() {
    try {
      await navigator.clipboard.writeText(text)
      setFeedback('Copied')
    } catch {
      setFeedback('Copying was refused')
    }
  }

  return (
    <Button icon={feedback === 'Copied' ? 'check' : 'copy'} onClick={copy} {...props}>
      <span aria-live="polite">{feedback ?? children}</span>
    </Button>
  )
}
