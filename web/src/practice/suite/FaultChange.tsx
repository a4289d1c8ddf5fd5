import type { Fault } from '../model.ts'

/** The edit that breaks the policy. */
export function FaultChange({ fault }: { fault: Fault }) {
  return (
    <>
      <code>{fault.replace}</code> becomes <code>{fault.with}</code>.
    </>
  )
}
