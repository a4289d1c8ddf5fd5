import type { ComponentChildren } from 'preact'
import { useRef } from 'preact/hooks'
import { adoptStyles } from '../ui/adoptStyles.ts'
import { Button } from '../ui/index.ts'
import { largerFile, type Storing, storeLarger } from './larger.ts'
import styles from './offline.css?text'

adoptStyles(styles)

function sentenceFor(state: Storing): string {
  switch (state.stage) {
    case 'absent':
      return 'To work offline, CEL, Pod Security and test files need the larger engine.'
    case 'downloading':
      return 'Storing the larger engine…'
    case 'stored':
      return 'The larger engine is stored, so CEL, Pod Security and test files work offline too.'
    case 'failed':
      return `The larger engine was not stored. ${state.cause}`
  }
}

/** Says whether the larger engine is stored, and stores it. The children are further buttons. */
export function LargerEngine({ state, children }: { state: Storing; children?: ComponentChildren }) {
  const status = useRef<HTMLParagraphElement>(null)
  const { size } = largerFile()

  function store() {
    status.current?.focus() // the button is about to go
    void storeLarger()
  }

  return (
    <div class="larger-engine" data-stage={state.stage}>
      <p ref={status} role="status" tabIndex={-1}>
        {sentenceFor(state)}
      </p>
      <div class="row">
        {state.stage === 'downloading' && <progress aria-label="Download" value={state.loaded} max={size} />}
        {(state.stage === 'absent' || state.stage === 'failed') && (
          <Button small icon="download" onClick={store}>
            {state.stage === 'failed' ? 'Try again' : `Store it (${Math.round(size / 1e6)} MB)`}
          </Button>
        )}
        {children}
      </div>
    </div>
  )
}
