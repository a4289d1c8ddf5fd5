// What a first answer does not show. It is one download, because each part is small.
export { Checks } from './Checks.tsx'
export { Stops } from './way/Stops.tsx'
export { Written } from './way/Written.tsx'
