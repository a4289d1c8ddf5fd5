import type { ComponentType, FunctionComponent } from 'preact'
import { Button } from './Button.tsx'
import { Notice } from './Notice.tsx'
import { useAsync } from './useAsync.ts'

/** A component whose code is fetched when it is first shown. */
export function lazy<Props extends object>(load: () => Promise<ComponentType<Props>>): FunctionComponent<Props> {
  let Loaded: ComponentType<Props> | undefined
  return (props) => {
    const { error } = useAsync(async () => {
      Loaded ??= await load()
    }, [])
    if (Loaded) return <Loaded {...props} />
    if (!error) return null
    // Browsers remember a failed import until the page is loaded again.
    return (
      <Notice
        severity="error"
        actions={
          <Button small onClick={() => location.reload()}>
            Reload
          </Button>
        }
      >
        This part of the page could not be loaded: {error}
      </Notice>
    )
  }
}
