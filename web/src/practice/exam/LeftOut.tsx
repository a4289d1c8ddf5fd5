import { Notice, Text } from '../../ui/index.ts'
import { lessonOn, usePractice } from '../context.ts'
import type { Exam } from '../progress.ts'

/** Names the topics that an exam was drawn without, if there are any. */
export function LeftOut({ exam: { leftOut } }: { exam: Exam }) {
  const { course } = usePractice()
  if (!leftOut) return null
  const titles = leftOut.map((topic) => `“${lessonOn(course, topic)?.title ?? topic}”`)
  return (
    <Notice>
      The larger engine was not loaded, so this exam leaves out <Text>{new Intl.ListFormat('en').format(titles)}</Text>.
    </Notice>
  )
}
