import { useRef } from 'preact/hooks'
import { Button, type ButtonProps } from '../ui/Button.tsx'

interface FileButtonProps extends Pick<ButtonProps, 'icon' | 'children'> {
  accept?: string
  multiple?: boolean
  /** The dialog asks for a folder, and gives all the files in it. */
  folder?: boolean
  onFiles: (files: [File, ...File[]]) => void
}

export function FileButton({ accept, multiple, folder, onFiles, ...button }: FileButtonProps) {
  const input = useRef<HTMLInputElement>(null)

  function chosen({ currentTarget }: { currentTarget: HTMLInputElement }) {
    const [first, ...others] = currentTarget.files ?? []
    // Otherwise choosing the same file again would be no change.
    currentTarget.value = ''
    if (first) onFiles([first, ...others])
  }

  return (
    <>
      <Button small {...button} onClick={() => input.current?.click()} />
      <input
        ref={input}
        hidden
        type="file"
        accept={accept}
        multiple={multiple}
        {...{ webkitdirectory: folder }}
        onChange={chosen}
      />
    </>
  )
}
