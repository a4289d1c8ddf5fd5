import type { Stage, StageName, StageState } from '../engine/index.ts'
import { Icon, type IconName } from '../ui/index.ts'

export const stageStates: Record<StageState, { icon: IconName; words: string }> = {
  passed: { icon: 'check', words: 'lets it through' },
  stopped: { icon: 'stop', words: 'stops it' },
  failed: { icon: 'close', words: 'the object fails it' },
  skipped: { icon: 'skip', words: 'passes the object over' },
  unknown: { icon: 'ask', words: 'cannot be known here' },
  error: { icon: 'exclaim', words: 'cannot be evaluated' },
  empty: { icon: 'dash', words: 'nothing to check' },
  'not-reached': { icon: 'dot', words: 'not reached' },
}

interface StageStripProps {
  stages: readonly Stage[]
  shown: StageName | undefined
  onShow: (stage: StageName | undefined) => void
}

/** The request's way to the rule's body. A stage opens its own checks. */
export function StageStrip({ stages, shown, onShow }: StageStripProps) {
  return (
    <ol class="strip plain-list" aria-label="Stages">
      {stages.map(({ name, label, state, deciding }) => (
        <li key={name}>
          <button
            type="button"
            class={`stage stage-${state} ${deciding ? 'stage-deciding' : ''}`}
            title={`${label}: ${stageStates[state].words}`}
            aria-expanded={name === shown}
            onClick={() => onShow(name === shown ? undefined : name)}
          >
            <Icon name={stageStates[state].icon} />
            <span class="stage-label">{label}</span>
            <span class="visually-hidden">: {stageStates[state].words}</span>
          </button>
        </li>
      ))}
    </ol>
  )
}
