import { useState } from 'preact/hooks'
import { Answer, StaleNotice } from '../answer/Answer.tsx'
import { advice } from '../answer/advice.ts'
import { lazy, Tabs } from '../ui/index.ts'
import type { Session } from './session.ts'

const Installation = lazy(async () => (await import('../answer/Installation.tsx')).Installation)

const tabs = [
  { id: 'answer', label: 'Answer' },
  { id: 'coverage', label: 'Coverage' },
  { id: 'installation', label: 'Webhooks and settings' },
]

function TabContent({ session, tab }: { session: Session; tab: string }) {
  const View = { coverage: advice.Coverage, installation: Installation }[tab]
  const answered = View && session.evaluation.readable.value
  if (!answered) return <Answer session={session} />
  return (
    <div class="stack">
      <StaleNotice session={session} />
      <View session={session} {...answered} index={session.selection.index.value} />
    </div>
  )
}

export function AnswerPane({ session }: { session: Session }) {
  const [tab, setTab] = useState('answer')
  return (
    <section class="answer-pane" aria-label="Answer">
      <Tabs label="What to show" tabs={tabs} selected={tab} onSelect={setTab}>
        <TabContent session={session} tab={tab} />
      </Tabs>
    </section>
  )
}
