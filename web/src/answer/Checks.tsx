import { useState } from 'preact/hooks'
import type { Stage, Step } from '../engine/index.ts'
import { Button, count, Icon, Text } from '../ui/index.ts'
import { stageWords } from './StageStrip.tsx'
import { isCause, placesOf } from './traceMarks.ts'
import { verdicts } from './verdicts.ts'
import { type AnswerView, pointsAt } from './view.ts'

/** In a longer list of checks, only those that stand out are shown at first. */
const longList = 12

interface StepProps {
  view: AnswerView
  step: Step
  deciding: boolean
}

function StepLine({ view, step, deciding }: StepProps) {
  const places = placesOf(step)
  const [first] = places
  const { icon, words } = verdicts[step.verdict]
  const className = `step step-${step.verdict} ${step.group ? 'step-group' : deciding ? 'step-deciding' : ''}`
  const content = (
    <>
      <Icon name={icon} />
      <span class="step-text">
        <span class="visually-hidden">{words}: </span>
        <Text>{step.text}</Text>
      </span>
    </>
  )
  if (!first) return <div class={className}>{content}</div>
  return (
    <button type="button" class={className} onClick={() => view.session.goTo(first)} {...pointsAt(view, places)}>
      {content}
      <span class="step-place">
        {first.source}:{first.line}
      </span>
    </button>
  )
}

function StepTree({ view, step, deciding }: StepProps) {
  const [showsAll, setShowsAll] = useState(false)
  const children = step.children ?? []
  const shown =
    showsAll || children.length <= longList ? children : children.filter((child) => child.decisive).slice(0, longList)
  return (
    <li>
      <StepLine view={view} step={step} deciding={deciding} />
      {children.length > 0 && (
        <ul class="plain-list steps">
          {shown.map((child, position) => (
            <StepTree key={position} view={view} step={child} deciding={deciding && child.decisive === true} />
          ))}
          {shown.length < children.length && (
            <li>
              <Button small variant="quiet" onClick={() => setShowsAll(true)}>
                Show {count(children.length - shown.length, 'more check')}
              </Button>
            </li>
          )}
        </ul>
      )}
    </li>
  )
}

/** The tree of checks, stage by stage. */
export function Checks({ view, stages }: { view: AnswerView; stages: readonly Stage[] }) {
  return (
    <div class="checks">
      {stages.map((stage) => (
        <div key={stage.name}>
          <p class="checks-stage">
            <strong>{stage.label}</strong> {stageWords(stage)}
          </p>
          {stage.step && (
            <ul class="plain-list">
              <StepTree view={view} step={stage.step} deciding={isCause(stage)} />
            </ul>
          )}
        </div>
      ))}
    </div>
  )
}
