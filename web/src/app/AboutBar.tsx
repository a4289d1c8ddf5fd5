import { loadExamples } from '../assets/examples.ts'
import type { Session } from '../playground/session.ts'
import { blank } from '../playground/sources.ts'
import { Button, IconButton, Text, useAsync } from '../ui/index.ts'
import { EarlierTexts } from './EarlierTexts.tsx'
import { showExample } from './examples.ts'

/** The list is fetched once the first answer is there, so that it does not hold that up. */
function ExampleStepper({ session }: { session: Session }) {
  const isWanted = session.evaluation.hasAnswered.value && session.about.value?.example !== undefined
  const { value: examples = [] } = useAsync(async () => (isWanted ? loadExamples() : []), [isWanted])
  const position = examples.findIndex(({ name }) => name === session.about.value?.example)
  if (position < 0) return null
  const step = (by: number) => () => showExample(session, examples.at((position + by) % examples.length)?.name ?? '')
  return (
    <span class="stepper">
      <IconButton small icon="back" label="Previous example" onClick={step(-1)} />
      {position + 1} of {examples.length}
      <IconButton small icon="chevron" label="Next example" onClick={step(1)} />
    </span>
  )
}

/** Says where the scenario came from, and leads back to the text that it displaced. */
export function AboutBar({ session }: { session: Session }) {
  const {
    title = 'Your scenario',
    lesson = 'Does this Kyverno rule apply to this request, does it pass, and why? Nothing you type leaves the browser.',
  } = session.about.value ?? {}
  return (
    <div class="about">
      <div class="about-text">
        <h1>
          <Text>{title}</Text>
        </h1>{' '}
        {session.about.value && session.edited.value && <span class="tag">edited</span>}{' '}
        <span class="muted">
          <Text>{lesson}</Text>
        </span>
      </div>
      <div class="about-actions">
        <EarlierTexts session={session} />
        <ExampleStepper session={session} />
        <Button small variant="quiet" icon="plus" title="Start with empty editors" onClick={() => session.open(blank)}>
          New
        </Button>
      </div>
    </div>
  )
}
