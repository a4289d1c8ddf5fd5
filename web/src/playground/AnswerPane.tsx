import { useState } from 'preact/hooks'
import { Answer, StaleNotice } from '../answer/Answer.tsx'
import { advice } from '../answer/advice.ts'
import { lazy, Tabs } from '../ui/index.ts'
import type { Session } from './session.ts'

const Installation = lazy(async () => (await import('../answer/Installation.tsx')).Installation)
const Expectations = lazy(async () => (await import('../suite/Expectations.tsx')).Expectations)

const testTab = { id: 'expectations', label: 'Expectations' }
const tabs = [
  { id: 'answer', label: 'Answer' },
  { id: 'coverage', label: 'Coverage' },
  { id: 'installation', label: 'Webhooks and settings' },
]

function TabContent({ session, tab }: { session: Session; tab: string }) {
  const test = session.about.value?.test
  if (test && tab === testTab.id) return <Expectations session={session} test={test} />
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
  const test = session.about.value?.test
  // A test opens on its expectations, and takes that tab with it when it goes.
  const firstTab = test ? testTab.id : 'answer'
  const [choice, setChoice] = useState({ tab: firstTab, test })
  const tab = choice.test === test ? choice.tab : firstTab
  const setTab = (tab: string) => setChoice({ tab, test })
  return (
    <section class="answer-pane" aria-label="Answer">
      <Tabs label="What to show" tabs={test ? [testTab, ...tabs] : tabs} selected={tab} onSelect={setTab}>
        <TabContent session={session} tab={tab} />
      </Tabs>
    </section>
  )
}
