import { useState } from 'preact/hooks'
import { type ExampleInfo, loadExamples } from '../assets/examples.ts'
import { adoptStyles } from '../ui/adoptStyles.ts'
import { Button, Dialog, Notice, Text, useAsync } from '../ui/index.ts'
import styles from './examples.css?text'
import { showExample } from './examples.ts'
import type { DialogProps } from './viewProps.ts'

adoptStyles(styles)

function found(examples: readonly ExampleInfo[], search: string): ExampleInfo[] {
  const words = search.toLowerCase().split(/\s+/)
  return examples.filter(({ name, title, lesson, group }) =>
    words.every((word) => `${group} ${name} ${title} ${lesson}`.toLowerCase().includes(word)),
  )
}

const groupsOf = (examples: readonly ExampleInfo[]) => [...new Set(examples.map(({ group }) => group))]

export function ExamplePicker({ session, onClose }: DialogProps) {
  const [search, setSearch] = useState('')
  const { value: examples = [], error, pending, retry } = useAsync(loadExamples, [])
  const [chosen, setChosen] = useState<string>()
  // A search looks through every group.
  const shown = search ? found(examples, search) : examples.filter(({ group }) => !chosen || group === chosen)

  function pick(name: string) {
    onClose()
    void showExample(session, name)
  }

  return (
    <Dialog title="Examples" wide onClose={onClose}>
      <input
        class="field"
        type="search"
        autofocus
        aria-label="Find an example"
        placeholder="Find an example: namespace, anchor, generate, CEL…"
        value={search}
        onInput={(event) => setSearch(event.currentTarget.value)}
        onKeyUp={(event) => event.key === 'Enter' && search && shown[0] && pick(shown[0].name)}
      />
      {!search && (
        <div class="example-topics">
          {groupsOf(examples).map((group) => (
            <Button
              key={group}
              small
              aria-pressed={group === chosen}
              onClick={() => setChosen(group === chosen ? undefined : group)}
            >
              {group}
            </Button>
          ))}
        </div>
      )}
      {error && (
        <Notice
          severity="error"
          actions={
            <Button small onClick={retry}>
              Retry
            </Button>
          }
        >
          The examples could not be loaded. {error}
        </Notice>
      )}
      {!pending && !error && shown.length === 0 && <p role="status">No example mentions that.</p>}
      {groupsOf(shown).map((group) => (
        <section key={group} class="example-group">
          <h3 class="eyebrow">{group}</h3>
          <ul class="plain-list">
            {shown
              .filter((example) => example.group === group)
              .map(({ name, title, lesson }) => (
                <li key={name}>
                  <button
                    type="button"
                    class="example"
                    aria-current={name === session.about.value?.example}
                    onClick={() => pick(name)}
                  >
                    <strong>
                      <Text>{title}</Text>
                    </strong>
                    <span>
                      <Text>{lesson}</Text>
                    </span>
                  </button>
                </li>
              ))}
          </ul>
        </section>
      ))}
    </Dialog>
  )
}
