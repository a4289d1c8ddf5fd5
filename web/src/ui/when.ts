// Not in index.ts: making a formatter is slow, and the first answer needs none.
export const when = new Intl.DateTimeFormat('en', { dateStyle: 'medium', timeStyle: 'short' })
