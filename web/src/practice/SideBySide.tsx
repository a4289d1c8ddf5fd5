import { Yaml } from './Yaml.tsx'

/** One rule in its old and its new spelling. */
export function SideBySide({ before, after }: { before: string; after?: string | undefined }) {
  return (
    <div class="side-by-side">
      {Object.entries({ 'Old: ClusterPolicy': before, 'New: CEL': after }).map(
        ([label, text]) =>
          text && (
            <div key={label} class="stack">
              <p class="eyebrow">{label}</p>
              <Yaml text={text} />
            </div>
          ),
      )}
    </div>
  )
}
