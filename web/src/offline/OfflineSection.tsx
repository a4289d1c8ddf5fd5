import { useEffect } from 'preact/hooks'
import { LargerEngine } from './LargerEngine.tsx'
import { look, storing } from './larger.ts'

/** The way to the larger engine that is always there, also after a refusal of the offer. */
export function OfflineSection() {
  const state = storing.value
  useEffect(() => void look(), [])
  if (!state) return null
  return (
    <section class="offline-section">
      <h3 class="eyebrow">Offline</h3>
      <LargerEngine state={state} />
    </section>
  )
}
