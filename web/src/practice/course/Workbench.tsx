import { Text, useAsync } from '../../ui/index.ts'
import { usePractice } from '../context.ts'
import { markCases } from '../marking.ts'
import type { Choice, Lesson } from '../model.ts'
import { MarkReason } from '../Reason.tsx'
import { SideBySide } from '../SideBySide.tsx'
import { useAttempt } from '../useAttempt.ts'
import { LessonTask } from './LessonTask.tsx'
import { Prediction, usePrediction, Verdict } from './Prediction.tsx'
import { TaskScenario } from './TaskScenario.tsx'

function Answer({ lesson: { exhibit, prediction }, predicted }: { lesson: Lesson; predicted: Choice | undefined }) {
  const { connection } = usePractice()
  const mark = useAsync(() => markCases(connection, exhibit.scenario, exhibit.cases), [exhibit]).value?.[0]
  // A request that is not matched is often not sent either, and saying so is no mistake.
  const namesDelivery = predicted?.outcome !== undefined && predicted.outcome === mark?.result?.delivery
  const answer = prediction.choices.find(({ right }) => right)?.text
  return (
    <Verdict right={predicted && (predicted.right || namesDelivery)}>
      {mark?.result && (
        <>
          {answer && predicted?.right === false && <Text>{`The answer is “${answer.replace(/\.$/, '')}”. `}</Text>}
          <MarkReason mark={mark} />
        </>
      )}
    </Verdict>
  )
}

/** A lesson's prediction and task, above its editors. */
export function Workbench({ lesson }: { lesson: Lesson }) {
  const { exhibit } = lesson
  const [asked] = exhibit.cases
  const { session, changed } = useAttempt(`lesson/${lesson.topic}`, exhibit.scenario, asked?.want.of)
  const { concealed, prediction, predict } = usePrediction(changed)
  return (
    <div class="stack">
      {lesson.before && <SideBySide before={lesson.before} after={concealed ? exhibit.excerpt : undefined} />}
      <section class="task card stack">
        {concealed && <Prediction prediction={lesson.prediction} about={asked?.title} onPredict={predict} />}
        {prediction && <Answer lesson={lesson} predicted={prediction.choice} />}
        {!concealed && <LessonTask lesson={lesson} session={session} />}
      </section>
      <TaskScenario session={session} start={exhibit.scenario} title={lesson.title} concealed={concealed} />
    </div>
  )
}
