import type { ComponentChildren } from 'preact'
import { useLayoutEffect, useRef, useState } from 'preact/hooks'
import { release } from '../../assets/index.ts'
import { LiveScenario } from '../../playground/LiveScenario.tsx'
import { Text } from '../../ui/index.ts'
import { usePractice } from '../context.ts'
import { OpenInPlayground } from '../OpenInPlayground.tsx'
import { SideBySide } from '../SideBySide.tsx'
import { useExhibit } from '../useExhibit.ts'
import { Yaml } from '../Yaml.tsx'
import { Choices } from './Choices.tsx'
import { differenceOf, type Exercise, mostInstructive, toggled } from './exercise.ts'
import { Feedback } from './Feedback.tsx'
import { WhatIf } from './WhatIf.tsx'

interface ExerciseViewProps {
  exercise: Exercise
  chosen: readonly number[]
  /** The answer is in: show what was right, and why. */
  marked: boolean
  onChoose?: (chosen: number[]) => void
  /** Enter was pressed, or a submit button among the children. */
  onSubmit?: () => void
  /** The buttons that lead on. */
  children?: ComponentChildren
}

/** How the options look, which decides how much room they get. */
const layouts: Record<Exercise['form'], 'badges' | 'sentences' | 'objects' | 'blocks' | 'question'> = {
  predict: 'badges',
  decide: 'badges',
  status: 'badges',
  report: 'badges',
  pick: 'sentences',
  denied: 'sentences',
  rows: 'sentences',
  expect: 'objects',
  query: 'objects',
  line: 'objects',
  object: 'objects',
  made: 'objects',
  choose: 'blocks',
  question: 'question',
}

const authorities = { guides: 'Answer as study guides usually do', kyverno: `Answer as ${release} does` }

function Setting({ exercise }: { exercise: Exercise }) {
  const { drill, question, form } = exercise
  const authority = question?.accordingTo ?? 'kyverno'
  const disputed = differenceOf(exercise, usePractice().course)
  return (
    <>
      {disputed && <p class={`authority ${authority}`}>{authorities[authority]}</p>}
      {drill && (
        <p class="exercise-need">
          <span class="muted">{form === 'choose' ? 'The need: ' : 'The author’s aim, which may not be met: '}</span>
          <Text>{drill.need}</Text>
        </p>
      )}
      {drill?.before && <SideBySide before={drill.before} after={form === 'choose' ? undefined : drill.excerpt} />}
    </>
  )
}

const isAboutCLI = (form: Exercise['form']) => form === 'expect' || form === 'query'

function hasOwnEnter(target: EventTarget | null): boolean {
  return target instanceof Element && target.closest('a, button') !== null
}

export function ExerciseView({ exercise, chosen, marked, onChoose, onSubmit, children }: ExerciseViewProps) {
  const { form, drill, question, options } = exercise
  const [asked, setAsked] = useState<number>()
  const shown = marked ? (asked ?? mostInstructive(exercise, chosen)) : undefined
  const session = useExhibit(
    options[shown ?? -1]?.evidence?.scenario ?? exercise.scenario,
    question?.exhibit.cases[0]?.want.of,
  )
  const root = useRef<HTMLFormElement>(null)
  const scene = useRef<HTMLDivElement>(null)
  const toggle = (index: number) => onChoose?.(toggled(exercise, chosen, index))
  const layout = layouts[form]
  const beside = layout !== 'blocks' && layout !== 'question'

  // The focus starts in the form, where the number keys work.
  useLayoutEffect(() => {
    if (!marked) root.current?.focus({ preventScroll: true })
  }, [])

  function onKeyDown(event: KeyboardEvent) {
    if (marked || event.ctrlKey || event.metaKey || event.altKey) return
    const index = Number(event.key) - 1
    if (options[index]) toggle(index)
    else if (event.key === 'Enter' && !hasOwnEnter(event.target)) submit(event)
  }

  function submit(event: Event) {
    event.preventDefault()
    onSubmit?.()
  }

  function show(index: number) {
    setAsked(index)
    scene.current?.scrollIntoView({ block: 'nearest' })
  }

  const editors = (
    <div class="exercise-scene" ref={scene}>
      <LiveScenario session={session} readOnly={!marked} concealed={!marked} policyOnly={!marked && exercise.several}>
        {marked && <OpenInPlayground scenario={session.scenario.value} title={drill?.need ?? exercise.ask} />}
      </LiveScenario>
    </div>
  )

  return (
    <form
      ref={root}
      class="exercise"
      data-form={form}
      data-layout={layout}
      data-marked={marked}
      tabIndex={-1}
      aria-label="Exercise"
      onKeyDown={onKeyDown}
      onSubmit={submit}
    >
      <div class="exercise-setting stack">
        <Setting exercise={exercise} />
      </div>
      {beside && editors}
      <div class="exercise-answer stack">
        {drill?.files?.map(({ name, text }) => (
          <figure key={name} class="exercise-file">
            <figcaption>{name}</figcaption>
            <Yaml text={text} />
          </figure>
        ))}
        <h2>
          <Text>{exercise.ask}</Text>
        </h2>
        {drill?.about && (
          <p>
            <Text>{drill.about}</Text>
          </p>
        )}
        {question?.show && <Yaml text={question.exhibit.excerpt} />}
        <Choices
          exercise={exercise}
          chosen={chosen}
          onToggle={marked ? undefined : toggle}
          shown={shown}
          onShow={show}
        />
        {!marked && children}
        <div class="exercise-verdict stack" aria-live="polite">
          {marked && (
            <Feedback exercise={exercise} chosen={chosen}>
              {children}
            </Feedback>
          )}
          {marked && drill?.about && !isAboutCLI(form) && (
            <WhatIf session={session} aboutOutcome={form === 'predict'} />
          )}
        </div>
      </div>
      {!beside && marked && editors}
    </form>
  )
}
