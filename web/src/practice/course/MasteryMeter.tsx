import { type Level, masteryOf, streakToMaster } from '../mastery.ts'
import { progress, progressKnown } from '../tracker.ts'

const labels: Record<Level, string> = { new: 'Not tried', missed: 'Missed', learning: 'Learning', mastered: 'Mastered' }

function Pips({ streak }: { streak: number }) {
  const detail = `${streak} of ${streakToMaster} right in a row`
  return (
    <span class="mastery-pips" role="img" aria-label={detail} title={detail}>
      {Array.from({ length: streakToMaster }, (_, index) => (
        <span key={index} class={index < streak ? 'filled' : undefined} />
      ))}
    </span>
  )
}

export function MasteryMeter({ topic }: { topic: string }) {
  const { level, streak } = masteryOf(progress.value, topic)
  if (!progressKnown.value) return null
  return (
    <span class="mastery" data-level={level}>
      <Pips streak={streak} />
      {labels[level]}
    </span>
  )
}

/** The same for a long list. An untried topic only keeps the room. */
export function BriefMastery({ topic }: { topic: string }) {
  const { level, streak } = masteryOf(progress.value, topic)
  return (
    <span class="mastery" data-level={level}>
      {level === 'missed' && labels.missed}
      {streak > 0 && <Pips streak={streak} />}
    </span>
  )
}
