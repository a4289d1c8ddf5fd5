// The offer to store the larger module. It floats, so nothing moves when it comes, and it takes no focus.
import { render } from 'preact'
import { useEffect, useState } from 'preact/hooks'
import { route } from '../app/route.ts'
import { recall, remember } from '../app/storage.ts'
import { Button } from '../ui/index.ts'
import { idleFor } from './idle.ts'
import { LargerEngine } from './LargerEngine.tsx'
import { largerFile, look, storing } from './larger.ts'

const refusalKey = 'largerEngineRefused'
const idleMs = 4000

/** Calls the listener if the page has fetched the module, or when it does, until the returned function is called. */
function onFetched(listener: () => void): () => void {
  const observer = new PerformanceObserver((entries) => {
    if (entries.getEntriesByName(largerFile().url).length > 0) listener()
  })
  observer.observe({ type: 'resource', buffered: true })
  return () => observer.disconnect()
}

function Offer() {
  const [closed, setClosed] = useState(false)
  const state = storing.value
  const shown = route.value
  // A scenario that needs the module stores it, and nothing is left to ask.
  useEffect(() => onFetched(() => storing.peek()?.stage === 'absent' && setClosed(true)), [])
  if (closed || !state || (shown.view === 'practice' && shown.path.startsWith('exam'))) return null

  function refuse() {
    remember('localStorage', refusalKey, true)
    setClosed(true)
  }

  return (
    <aside class="offline-offer" aria-label="Offline use">
      <LargerEngine state={state}>
        {state.stage === 'absent' ? (
          <Button small variant="quiet" onClick={refuse}>
            No, thanks
          </Button>
        ) : (
          <Button small variant="quiet" onClick={() => setClosed(true)}>
            Close
          </Button>
        )}
      </LargerEngine>
      {state.stage === 'absent' && <p class="muted">You can also do this later, under Saved.</p>}
    </aside>
  )
}

export async function offerWhenIdle(): Promise<void> {
  await idleFor(idleMs)
  if (recall('localStorage', refusalKey) || !navigator.onLine) return
  await look()
  if (storing.peek()?.stage === 'absent') render(<Offer />, document.body.appendChild(document.createElement('div')))
}
