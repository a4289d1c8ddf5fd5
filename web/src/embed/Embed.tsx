import { useEffect } from 'preact/hooks'
import { siteURL } from '../assets/index.ts'
import type { Scenario } from '../engine/index.ts'
import { type Opened, type Picked, writeLink } from '../link/index.ts'
import { writePicked } from '../link/picked.ts'
import { linkSources } from '../link/sources.ts'
import { connect } from '../playground/connection.ts'
import { LiveScenario } from '../playground/LiveScenario.tsx'
import { useSession } from '../playground/useSession.ts'
import { PlaceholderNotice } from '../share/PlaceholderNotice.tsx'
import { Button, Icon, useAsync } from '../ui/index.ts'

/** One engine for all the embeds of a page. */
export const connection = connect(siteURL.href)

export const sources = linkSources(connection.engine)

async function linkWithoutSecrets(typed: Scenario, picked: Picked | undefined): Promise<string> {
  const { scenario } = await (await connection.engine()).call('redact', {}, typed)
  return writeLink(siteURL, scenario, picked)
}

export function Embed({ opened, rule }: { opened: Opened; rule?: string | undefined }) {
  const session = useSession(connection, opened.scenario, { rule })
  useEffect(() => {
    session.pick(opened.picked)
    if (opened.notes.length > 0) session.message.value = { text: opened.notes.join(' ') }
  }, [session])
  const scenario = session.scenario.value
  const picked = session.picked.value
  const link = useAsync(() => linkWithoutSecrets(scenario, picked), [scenario, picked && writePicked(picked)])
  return (
    <>
      <PlaceholderNotice session={session} />
      <LiveScenario session={session}>
        <span class="embed-hint">Edit the text, and the answer follows.</span>
        <Button
          small
          variant="quiet"
          icon="undo"
          aria-disabled={!session.edited.value}
          onClick={() => session.applyScenario(opened.scenario, 'The text is as it was at first.')}
        >
          Reset
        </Button>
        <a class="button quiet small" href={link.pending ? undefined : link.value} target="_blank" rel="noopener">
          <Icon name="external" /> Open in the playground
        </a>
      </LiveScenario>
    </>
  )
}
