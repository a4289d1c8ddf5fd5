import { useState } from 'preact/hooks'
import type { DialogProps } from '../app/viewProps.ts'
import { helpURL, siteURL } from '../assets/index.ts'
import type { Report, Result } from '../engine/index.ts'
import { adoptStyles } from '../ui/adoptStyles.ts'
import { Button, CopyButton, count, Dialog, Notice, Tabs } from '../ui/index.ts'
import { downloadScenario, suggestedName } from '../workspace/download.ts'
import { markdownSummary } from './markdown.ts'
import { holdsSecrets, redactedSources } from './placeholders.ts'
import { SecretsNotice, UncheckedNotice } from './SecretsNotice.tsx'
import styles from './share.css?text'
import { embedSnippet, iframeSnippet } from './snippets.ts'
import { type Shared, useShared } from './useShared.ts'

adoptStyles(styles)

/** The length of one message in Discord, the least among common chat tools. */
const longestChatLink = 2000

const isLocal = /^(localhost|127\.[\d.]+|\[::1\])$/.test(siteURL.hostname)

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
    use: 'The text is in the link itself. Nothing is uploaded.',
    write: ({ link }) => link,
  },
  {
    id: 'markdown',
    label: 'Markdown',
    noun: 'Markdown',
    use: 'The verdict, the reason and the link, for an issue or a chat.',
    write: ({ scenario, link, report }) =>
      scenario && link && report && markdownSummary(report, link, redactedSources(scenario).length > 0),
  },
  {
    id: 'embed',
    label: 'Embed',
    noun: 'embed',
    use: 'A live example for a page of documentation.',
    help: 'embeds.md',
    write: ({ scenario, report, selected }) => scenario && embedSnippet(siteURL, scenario, featured(report, selected)),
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

/** An element names a rule, and expects the outcome and the status of that rule's first result. */
function featured(report?: Report, selected?: Result): Result | undefined {
  const shown = selected ?? report?.results.find(({ secondary }) => !secondary)
  return report?.results.find(({ rule }) => rule === shown?.rule)
}

export function ShareDialog({ session, onClose }: DialogProps) {
  const [form, setForm] = useState(forms[0])
  const [includeSecrets, setIncludeSecrets] = useState(false)
  const { shared, redaction, check, changesAnswer, hasAnswer, linkError, answerError } = useShared(
    session,
    includeSecrets,
  )
  const { scenario } = shared
  const text = form.write(shared)
  const waiting = scenario ? 'One moment…' : check.pending && 'Checking for secrets…'
  const length = shared.link?.length ?? 0
  const download = scenario && (
    <Button small icon="download" onClick={() => downloadScenario(suggestedName(session), scenario)}>
      Download as a file
    </Button>
  )

  return (
    <Dialog title="Share" onClose={onClose}>
      {redaction && holdsSecrets(redaction) && (
        <SecretsNotice
          redaction={redaction}
          included={includeSecrets}
          onInclude={setIncludeSecrets}
          changesAnswer={changesAnswer}
          hasAnswer={hasAnswer}
        />
      )}
      {check.error && !check.pending && (
        <UncheckedNotice included={includeSecrets} onInclude={setIncludeSecrets} onRetry={check.retry} />
      )}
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
            placeholder={linkError ? '' : (answerError ?? (waiting || ''))}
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
      {linkError && (
        <Notice severity="error" actions={download}>
          {linkError}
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
