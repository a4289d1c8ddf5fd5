import { type Level, masteryOf, streakToMaster } from '../mastery.ts'
import { progress } from '../tracker.ts'

const labels: Record<Level, string> = { new: 'Not tried', missed: 'Missed', learning: 'Learning', mastered: 'Mastered' }

export function MasteryMeter({ topic }: { topic: string }) {
  const { level, streak } = masteryOf(progress.value, topic)
  const detail = `${streak} of ${streakToMaster} right in a row`
  return (
    <span class="mastery" data-level={level} title={detail}>
      <span class="mastery-pips" role="img" aria-label={detail}>
        {Array.from({ length: streakToMaster }, (_, index) => (
          <span key={index} class={index < streak ? 'filled' : undefined} />
        ))}
      </span>
      {labels[level]}
    </span>
  )
}
