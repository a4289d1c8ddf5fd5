import { useEffect, useState } from 'preact/hooks'
import type { Connection } from '../../playground/connection.ts'
import { Button, useAsync } from '../../ui/index.ts'
import { href, usePractice } from '../context.ts'
import type { Lesson } from '../model.ts'
import { Waiting } from '../Page.tsx'
import { change } from '../tracker.ts'
import { newExam, withStarted } from './exam.ts'

/** The engine fetches the larger module when a scenario needs it. This rejects only if there is no engine at all. */
async function canRun(lessons: Lesson[], connection: Connection): Promise<boolean> {
  const engine = await connection.engine()
  const runs = lessons.map(({ exhibit }) => engine.call('evaluate', { trace: false }, exhibit.scenario))
  return (await Promise.allSettled(runs)).every(({ status }) => status === 'fulfilled')
}

/** Starts the clock once nothing is left to download. Whoever leaves the page before that starts no exam. */
function Preparation() {
  const { course, connection } = usePractice()
  const larger = course.lessons.filter((lesson) => lesson.larger)
  const ready = useAsync(() => canRun(larger, connection), [])
  const download = connection.progress.value

  function begin(withLarger: boolean) {
    const leftOut = withLarger ? [] : larger.map(({ topic }) => topic)
    const exam = newExam(course, leftOut, Date.now(), Math.random)
    change((state) => withStarted(state, exam))
    location.assign(href('exam/1'))
  }

  useEffect(() => {
    if (ready.value !== undefined) begin(ready.value)
  }, [ready.value])

  if (ready.error || download?.module !== 'full') return <Waiting on={ready} />
  return (
    <div class="stack">
      <label class="loading">
        Loading the larger engine. The clock has not started.
        <progress value={download.loaded} max={download.total} />
      </label>
      <div class="row">
        <Button onClick={() => begin(false)}>Start without its topics</Button>
      </div>
    </div>
  )
}

export function Start() {
  const [pressed, setPressed] = useState(false)
  if (pressed) return <Preparation />
  return (
    <div class="row">
      <Button variant="primary" onClick={() => setPressed(true)}>
        Start the exam
      </Button>
    </div>
  )
}
