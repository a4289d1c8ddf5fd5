import { Icon } from '../ui/index.ts'

/** Right or wrong, which is said of a learner's answer and never of an outcome. */
export function Tick({ right, label }: { right: boolean; label?: string }) {
  return (
    <span class="tick" data-right={right}>
      <Icon name={right ? 'check' : 'close'} />
      <span class="visually-hidden">{label ?? (right ? 'Right.' : 'Wrong.')}</span>
    </span>
  )
}
