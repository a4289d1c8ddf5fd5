// Brings one <why-match> element to life.
import { render } from 'preact'
import { useLayoutEffect, useRef, useState } from 'preact/hooks'
import type { Opened } from '../link/index.ts'
import { connection, Embed, sources } from './Embed.tsx'
import css from './element.css?text'
import { followScheme } from './scheme.ts'
import { type Markup, readEmbed } from './source.ts'
import { useOpening } from './useOpening.ts'

const styles = new CSSStyleSheet()
styles.replaceSync(css)

function markupOf(element: Element): Markup {
  return {
    tag: element.localName,
    attribute: (name) => element.getAttribute(name) ?? undefined,
    children: [...element.childNodes]
      .filter((node) => node instanceof Element || node instanceof Text)
      .map((node) => (node instanceof Text ? node.data : markupOf(node))),
  }
}

/** Counts changes to the element: a site's router may reuse it for another page's example. */
function useChanges(host: Element): number {
  const [changes, setChanges] = useState(0)
  useLayoutEffect(() => {
    const observer = new MutationObserver(() => setChanges((before) => before + 1))
    const attributeFilter = ['example', 'link', 'rule']
    observer.observe(host, { attributeFilter, characterData: true, childList: true, subtree: true })
    return () => observer.disconnect()
  }, [host])
  return changes
}

/** The site's shortcuts cannot tell that a key was typed in an editor, because to them it comes from the element. */
function keepTyping(event: KeyboardEvent) {
  if ((event.target as HTMLElement).isContentEditable) event.stopPropagation()
}

function Live({ root, opened, rule }: { root: ShadowRoot; opened: Opened; rule: string | undefined }) {
  const frame = useRef<HTMLDivElement>(null)
  useLayoutEffect(() => {
    root.adoptedStyleSheets = [...root.adoptedStyleSheets, styles]
    const stopFollowing = frame.current && followScheme(frame.current)
    return () => {
      stopFollowing?.()
      root.adoptedStyleSheets = root.adoptedStyleSheets.filter((sheet) => sheet !== styles)
    }
  }, [])
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the handlers only stop events
    <div ref={frame} class="embed" onKeyDown={keepTyping} onKeyPress={keepTyping} onKeyUp={keepTyping}>
      <Embed opened={opened} rule={rule} />
    </div>
  )
}

function WhyMatch({ host, root }: { host: Element; root: ShadowRoot }) {
  const changes = useChanges(host)
  const { value, error, retry } = useOpening(async () => {
    const opened = await readEmbed(markupOf(host), sources)
    await connection.engine()
    return { opened, rule: host.getAttribute('rule') ?? undefined }
  }, [changes])
  // A highlighter that only colours the blocks leaves the key alone, and with it what was typed.
  if (value) return <Live key={JSON.stringify(value)} root={root} {...value} />
  return (
    <>
      <slot />
      {error && (
        <p role="status">
          The live example could not start. {error}{' '}
          {retry && (
            <button type="button" onClick={retry}>
              Retry
            </button>
          )}
        </p>
      )}
    </>
  )
}

/** The code blocks stay until the engine is ready, and come back when the returned function is called. */
export function mount(host: Element, root: ShadowRoot): () => void {
  const waiting = [...root.childNodes]
  root.replaceChildren()
  render(<WhyMatch host={host} root={root} />, root)
  return () => {
    render(null, root)
    root.append(...waiting)
  }
}
