import './share.css'
import { useState } from 'preact/hooks'
import type { DialogProps } from '../app/views.ts'
import { helpURL, siteURL } from '../assets/index.ts'
import type { Report, Scenario } from '../engine/index.ts'
import { writeLink } from '../link/index.ts'
import { Button, CopyButton, count, Dialog, Notice, Tabs, useAsync } from '../ui/index.ts'
import { downloadScenario, suggestedName } from '../workspace/download.ts'
import { markdownSummary } from './markdown.ts'
import { SecretsNotice } from './SecretsNotice.tsx'
import { embedSnippet, iframeSnippet } from './snippets.ts'

/** The length of one message in Discord, the least among common chat tools. */
const longestChatLink = 2000

/** Traces give the summary its assumptions. A long report is cut short anyway. */
const mostTraces = 100

const isLocal = /^(localhost|127\.[\d.]+|\[::1\])$/.test(siteURL.hostname)

interface Shared {
  scenario: Scenario
  link?: string
  report?: Report
}

interface Form {
  id: string
  label: string
  noun: string
  use: string
  help?: string
  /** Undefined until what it needs is there. */
  write(shared: Shared): string | undefined
}

const forms: [Form, ...Form[]] = [
  {
    id: 'link',
    label: 'Link',
    noun: 'link',
    use: 'The link holds all of the text. Nothing is uploaded.',
    write: ({ link }) => link,
  },
  {
    id: 'markdown',
    label: 'Markdown',
    noun: 'Markdown',
    use: 'The verdict, the reason and the link, for an issue or a chat.',
    write: ({ link, report }) => link && report && markdownSummary(report, link),
  },
  {
    id: 'embed',
    label: 'Embed',
    noun: 'embed',
    use: 'A live example for a page of documentation.',
    help: 'embeds.md',
    write: ({ scenario, report }) =>
      embedSnippet(
        siteURL,
        scenario,
        report?.results.find(({ secondary }) => !secondary),
      ),
  },
  {
    id: 'iframe',
    label: 'Iframe',
    noun: 'iframe',
    use: 'The same, for a site that allows no scripts.',
    help: 'embeds.md#the-iframe',
    write: ({ link }) => link && iframeSnippet(new URL(link)),
  },
]

export function ShareDialog({ session, onClose }: DialogProps) {
  const [form, setForm] = useState(forms[0])
  const [leaveOut, setLeaveOut] = useState(false)
  const { engine } = session.connection
  const typed = session.scenario.value
  const secrets = useAsync(async () => (await engine()).call('redact', {}, typed), [typed])
  const scenario = leaveOut && secrets.value ? secrets.value.scenario : typed
  const link = useAsync(() => writeLink(siteURL, scenario), [scenario])
  // Asked again, because a reason can quote a secret, and leaving one out can change the answer.
  const answer = useAsync(async () => (await engine()).evaluate(scenario, { traceLimit: mostTraces }), [scenario])
  const shared = {
    scenario,
    link: link.pending ? undefined : link.value,
    report: answer.pending ? undefined : answer.value,
  }
  // Until the check has answered, the lack of a warning would mean nothing.
  const text = secrets.pending ? undefined : form.write(shared)
  const waiting = secrets.pending ? 'Checking for secrets…' : 'One moment…'
  const length = shared.link?.length ?? 0
  const download = (
    <Button small icon="download" onClick={() => downloadScenario(suggestedName(session), scenario)}>
      Download as a file
    </Button>
  )

  return (
    <Dialog title="Share" onClose={onClose}>
      <SecretsNotice
        secrets={secrets}
        leaveOut={leaveOut}
        onLeaveOut={setLeaveOut}
        typed={session.evaluation.latest.value?.report}
        shared={shared.report}
      />
      <Tabs
        label="Ways to share"
        tabs={forms}
        selected={form.id}
        onSelect={(id) => setForm(forms.find((other) => other.id === id) ?? form)}
      >
        <div class="stack">
          <textarea
            class="field share-text"
            aria-label={form.label}
            readOnly
            spellcheck={false}
            value={text ?? ''}
            placeholder={link.error ? '' : (answer.error ?? waiting)}
            onFocus={(event) => event.currentTarget.select()}
          />
          <div class="share-foot">
            <p class="muted">
              {form.use}{' '}
              {form.help && (
                <a href={helpURL(form.help)} target="_blank" rel="noopener">
                  How to add it
                </a>
              )}
            </p>
            <CopyButton key={form.id} variant="primary" text={text ?? ''} disabled={!text}>
              Copy {form.noun}
            </CopyButton>
          </div>
        </div>
      </Tabs>
      {isLocal && (
        <p class="muted share-local">
          <code>{siteURL.host}</code> is your own machine.{' '}
          {form.help
            ? 'Replace it with an address where your readers can reach whymatch.'
            : 'Others can open the link by pasting it into an editor of their whymatch.'}
        </p>
      )}
      {link.error && (
        <Notice severity="error" actions={download}>
          {link.error}
        </Notice>
      )}
      {length > longestChatLink && !form.help && (
        <Notice severity="warning" actions={download}>
          This link is long: {count(length, 'character')}. Some chat tools cut a message off at{' '}
          {longestChatLink.toLocaleString('en')}. Remove what the question does not need, or send a file.
        </Notice>
      )}
    </Dialog>
  )
}
