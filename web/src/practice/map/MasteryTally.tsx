import { type Level, masteryOf } from '../mastery.ts'
import { progress, progressKnown } from '../tracker.ts'

function inWords(levels: Level[]): string {
  const at = (wanted: Level) => levels.filter((level) => level === wanted).length
  if (at('new') === levels.length) return 'Not drilled yet'
  const mastered = `${at('mastered')} of ${levels.length} mastered`
  return at('missed') > 0 ? `${mastered}, ${at('missed')} missed` : mastered
}

/** The learner's mastery of several topics. It says nothing until the progress is known. */
export function MasteryTally({ topics }: { topics: string[] }) {
  const levels = topics.map((topic) => masteryOf(progress.value, topic).level)
  const complete = levels.every((level) => level === 'mastered')
  return (
    <span class="tally" data-complete={complete}>
      {progressKnown.value && inWords(levels)}
    </span>
  )
}
