import type { Stage, StageName, StageState, Status } from '../engine/index.ts'
import { Icon, type IconName, statuses } from '../ui/index.ts'
import { stripStages } from './stripStages.ts'

const stageStates: Record<StageState, { icon: IconName; words: string }> = {
  passed: { icon: 'check', words: 'lets it through' },
  stopped: { icon: 'stop', words: 'stops it' },
  failed: { icon: 'close', words: 'the object fails it' },
  skipped: { icon: 'skip', words: 'has nothing to judge or to change' },
  unknown: { icon: 'ask', words: 'cannot be known here' },
  error: { icon: 'exclaim', words: 'cannot be evaluated' },
  empty: { icon: 'dash', words: 'nothing to check' },
  'not-reached': { icon: 'dot', words: 'not reached' },
}

/** A body is the end of the way, so it lets nothing through. */
export function stageWords({ name, state }: Stage): string {
  return name === 'body' && state === 'passed' ? 'passes' : stageStates[state].words
}

/** A longer label would crowd out those of the other stages. */
const longestBodyLabel = 11

interface StageStripProps {
  stages: readonly Stage[]
  /** It gives the body its colour. */
  status: Status | undefined
  /** The kind of rule, such as "mutate", which stands in for a body's long label. */
  ruleType: string | undefined
  shown: StageName | undefined
  onShow: (stage: StageName | undefined) => void
}

/** The request's way to the rule's body, and through it. A stage opens its own checks. */
export function StageStrip({ stages, status, ruleType, shown, onShow }: StageStripProps) {
  return (
    <ol class="strip plain-list" aria-label="Stages">
      {stripStages(stages).map((stage) => {
        const { name, label, state, deciding } = stage
        const bodyTone = name === 'body' && status ? statuses[status].tone : undefined
        const standIn = name === 'body' && label.length > longestBodyLabel ? ruleType : undefined
        return (
          <li key={name}>
            <button
              type="button"
              class={`stage stage-${state} ${deciding ? 'stage-deciding' : ''}`}
              data-tone={bodyTone}
              title={`${label}: ${stageWords(stage)}`}
              aria-expanded={name === shown}
              onClick={() => onShow(name === shown ? undefined : name)}
            >
              <Icon name={stageStates[state].icon} />
              <span class="stage-label">{standIn ?? label}</span>
              <span class="visually-hidden">: {stageWords(stage)}</span>
            </button>
          </li>
        )
      })}
    </ol>
  )
}
