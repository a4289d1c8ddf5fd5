const ring = 'M8 2.25a5.75 5.75 0 1 0 0 11.5 5.75 5.75 0 0 0 0-11.5Z'

/** Strokes on a grid of 16 by 16. */
const paths = {
  arrow: 'M3 8h10M9 4l4 4-4 4',
  ask: 'M5.25 5.75a2.75 2.75 0 1 1 4 2.5C8.5 8.7 8 9 8 9.75M8 12.75v.01',
  back: 'M10 4L6 8l4 4',
  bang: `${ring}M8 5v3.5M8 11v.01`,
  blocked: `${ring}M4 12l8-8`,
  book: 'M8 4c-1.5-1.2-3.5-1.3-6-1v9.5c2.5-.3 4.5-.2 6 1 1.5-1.2 3.5-1.3 6-1V3c-2.5-.3-4.5-.2-6 1v9.5',
  check: 'M3.5 8.5l3 3 6-7',
  chevron: 'M6 4l4 4-4 4',
  close: 'M4.5 4.5l7 7M11.5 4.5l-7 7',
  copy: 'M6 6h7.5v7.5H6zM3.5 10h-1V2.5H10v1',
  dash: 'M5.5 8h5',
  dot: 'M8 7.5a.5.5 0 1 0 0 1 .5.5 0 0 0 0-1Z',
  down: 'M5 6.5l3 3 3-3',
  download: 'M8 2.5v8M4.5 7L8 10.5 11.5 7M3 13.5h10',
  exclaim: 'M8 3.25v6M8 12.75v.01',
  external: 'M7 3.5H3v9.5h9.5V9M9.5 2.5h4v4M13.5 2.5l-6 6',
  flag: 'M4 14V2.5h8.5l-2 3 2 3H4',
  folder: 'M2 3.5h4l1.5 2H14V13H2z',
  funnel: 'M2.5 3h11L9.5 8.2V13l-3-1.3V8.2z',
  info: `${ring}M8 7.5V11M8 5v.01`,
  link: 'M6.5 9.5l3-3M7 4.5l1-1a3.18 3.18 0 0 1 4.5 4.5l-1 1M9 11.5l-1 1A3.18 3.18 0 0 1 3.5 8l1-1',
  list: 'M6 4h7.5M6 8h7.5M6 12h7.5M2.75 4v.01M2.75 8v.01M2.75 12v.01',
  minus: `${ring}M5.25 8h5.5`,
  moon: 'M13.5 9.5A5.75 5.75 0 0 1 6.5 2.5a5.75 5.75 0 1 0 7 7Z',
  pen: 'M2.75 13.25l.75-3 7.5-7.5 2.25 2.25-7.5 7.5zM9.5 4.25l2.25 2.25',
  plus: 'M8 3.5v9M3.5 8h9',
  question: `${ring}M6.4 6.4a1.65 1.65 0 1 1 2.4 1.5c-.5.3-.8.5-.8 1M8 11.2v.01`,
  ring,
  skip: 'M3.5 3.5l6 4.5-6 4.5zM12.5 3.5v9',
  stop: 'M4.5 4.5h7v7h-7z',
  sun: 'M8 5.25a2.75 2.75 0 1 0 0 5.5 2.75 2.75 0 0 0 0-5.5ZM8 1.5v1M8 13.5v1M1.5 8h1M13.5 8h1M3.4 3.4l.7.7M11.9 11.9l.7.7M3.4 12.6l.7-.7M11.9 4.1l.7-.7',
  target: `${ring}M8 6.5a1.5 1.5 0 1 0 0 3 1.5 1.5 0 0 0 0-3ZM8 8v.01`,
  ticket: 'M2 4h12v2.5a1.5 1.5 0 0 0 0 3V12H2V9.5a1.5 1.5 0 0 0 0-3z',
  undo: 'M5.5 3l-3 3 3 3M2.5 6H10a3.5 3.5 0 0 1 0 7H7',
  wall: 'M2 8h7.5M6.5 5l3 3-3 3M13 3v10',
  warning: 'M8 2.5l6.25 11H1.75zM8 6.75v3M8 11.75v.01',
}

export type IconName = keyof typeof paths

/** A decoration: whatever it means must also be said in words. */
export function Icon({ name }: { name: IconName }) {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 16 16" aria-hidden="true">
      <path d={paths[name]} />
    </svg>
  )
}
