// The script of embed.html.
import './frame.css'
import { render } from 'preact'
import { textInQuery } from '../link/error.ts'
import { isScenarioLink, LinkError, type Opened, openLink } from '../link/index.ts'
import { Button, Notice } from '../ui/index.ts'
import { Embed, sources } from './Embed.tsx'
import { useOpening } from './useOpening.ts'

async function open(fragment: string): Promise<Opened> {
  const opened = await openLink(fragment, sources)
  const isMisplaced = isScenarioLink(location.search)
  if (opened) return isMisplaced ? { ...opened, notes: [...opened.notes, textInQuery] } : opened
  if (isMisplaced) throw new LinkError('not-found', textInQuery)
  throw new LinkError(
    'not-found',
    'This frame’s address holds no scenario. Copy an iframe from the playground’s Share dialog.',
  )
}

function Frame({ fragment }: { fragment: string }) {
  const { value, error, retry } = useOpening(() => open(fragment), [])
  return (
    <main>
      <h1 class="visually-hidden">{document.title}</h1>
      {value && <Embed opened={value} />}
      {!value && !error && <Notice>Opening the link…</Notice>}
      {error && (
        <Notice
          severity="error"
          actions={
            retry && (
              <Button small onClick={retry}>
                Retry
              </Button>
            )
          }
        >
          {error}
        </Notice>
      )}
    </main>
  )
}

const show = () => render(<Frame key={location.hash} fragment={location.hash} />, document.body)
addEventListener('hashchange', show)
show()
