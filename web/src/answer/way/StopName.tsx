import type { Afterward, Stop } from '../../engine/index.ts'

/** Who changes the object, how much, and whether the change is out of the ordinary. */
export function StopName({ stop: { by, summary, again, dropped } }: { stop: Stop }) {
  return (
    <>
      <span class="way-name">{by.name}</span> {again && <span class="tag">second round</span>}{' '}
      {dropped ? <s class="muted">{summary}</s> : <span class="muted">{summary}</span>}{' '}
      {dropped && <span class="tag">dropped</span>}
    </>
  )
}

/** An object that is written afterwards, and what becomes of it. */
export function WrittenName({ object: { title, summary } }: { object: Afterward }) {
  return (
    <>
      <span class="way-name">{title}</span> <span class="muted">{summary}</span>
    </>
  )
}
