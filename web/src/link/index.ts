// Scenarios as links. All of a link's state is in its fragment, which never reaches a host.
import type { Scenario } from '../engine/index.ts'
import { cutOff, LinkError } from './error.ts'
import type { PlaygroundFields } from './official.ts'
import type { Opened } from './opened.ts'
import { tidy } from './payload.ts'
import { type Picked, readPicked, writePicked } from './picked.ts'
import { decodePlain, plainForm } from './plain.ts'
import { unreadNotes } from './unread.ts'
import { decodeV1, encodeV1 } from './v1.ts'

export { LinkError, type Opened, type Picked }

/** What two of the forms need from outside the link. */
export interface LinkSources {
  example(name: string): Promise<Scenario | undefined>
  fromPlayground(fields: PlaygroundFields): Promise<Opened>
}

type Opener = (found: RegExpExecArray, sources: LinkSources) => Promise<Opened>

/** For a form that reads only the named parameters. */
function reading(read: [string, ...string[]], open: Opener): Opener {
  return async (found, sources) => {
    const opened = await open(found, sources)
    return { ...opened, notes: [...opened.notes, ...unreadNotes(found.input, read)] }
  }
}

const forms: [RegExp, Opener][] = [
  [/^v1(?:=|%3D|$)([^&]*)/i, reading(['v1'], ([, payload = '']) => decodeV1(payload))],
  [/^v(\d+)=/i, ([, version]) => Promise.reject(newer(version))],
  [/^example=([^&]*)(?:.*?&selected=([^&]*))?/i, reading(['example', 'selected'], openExampleLink)],
  [/^(?:\/\?|content=)/, reading(['content'], ({ input }, sources) => openOfficial(input.replace('/?', ''), sources))],
  [plainForm, async ({ input }) => decodePlain(input)],
]

/** The official playground's `policy` is a path in a repository, where ours is YAML. */
const official = /^\/\?(?:.*&)?(?:content=|policy=(?:[\w./-]|%2F)*(?:&|$))/
/** What routers, templates and habit put between the # and the first name. */
const lead = /^(?:\/?[#?&!]+\/?|\/(?=\w+=))/
/** The & before a name, in a link that was copied from HTML. */
const escapedAmpersand = /&(?:(?:amp|#0*38|#x26)(?:;|%3B))+(?=[\w-]+=)/gi

function fragmentOf(link: string): string {
  const fragment = link
    .slice(link.indexOf('#') + 1)
    .trim()
    .replace(escapedAmpersand, '&')
  return official.test(fragment) ? fragment : fragment.replace(lead, '')
}

/** Whether a URL or a fragment has one of the forms that openLink answers. */
export const isScenarioLink = (link: string): boolean => forms.some(([form]) => form.test(fragmentOf(link)))

/** Opens a URL or a fragment: undefined if it is no link to a scenario, a LinkError if it is a bad one. */
export async function openLink(link: string, sources: LinkSources): Promise<Opened | undefined> {
  for (const [form, open] of forms) {
    const found = form.exec(fragmentOf(link))
    if (found) return open(found, sources)
  }
  return undefined
}

export async function writeLink(site: string | URL, scenario: Scenario, picked?: Picked): Promise<string> {
  return new URL(`#v1=${await encodeV1(scenario, picked)}`, site).href
}

export function exampleFragment(name: string, picked?: Picked): string {
  const selected = picked ? `&selected=${encodeURIComponent(writePicked(picked))}` : ''
  return `#example=${encodeURIComponent(name)}${selected}`
}

async function openExampleLink([, name = '', selected = '']: RegExpExecArray, sources: LinkSources): Promise<Opened> {
  return { ...(await openExample(tidy(name), sources)), picked: readPicked(tidy(selected)) }
}

export async function openExample(name: string, sources: LinkSources): Promise<Opened> {
  if (name === '') throw cutOff()
  const scenario = await sources.example(name)
  if (!scenario)
    throw new LinkError('not-found', `There is no example named “${name.slice(0, 80)}”. Check its spelling.`)
  return { scenario, notes: [], example: name }
}

async function openOfficial(query: string, sources: LinkSources): Promise<Opened> {
  const { decodeOfficial } = await import('./official.ts')
  return sources.fromPlayground(decodeOfficial(query))
}

const newer = (version?: string) =>
  new LinkError(
    'newer',
    `This link was made by a newer version of whymatch: its format is v${version}, and this version reads v1. Update or reload whymatch, or open the link on the site that made it.`,
  )
