import { useState } from 'preact/hooks'
import { type ExampleInfo, loadExamples } from '../assets/examples.ts'
import { Button, Dialog, Notice, Text, useAsync } from '../ui/index.ts'
import { showExample } from './examples.ts'
import type { DialogProps } from './viewProps.ts'

function found(examples: readonly ExampleInfo[], search: string): ExampleInfo[] {
  const words = search.toLowerCase().split(/\s+/)
  return examples.filter(({ title, lesson, group }) =>
    words.every((word) => `${group} ${title} ${lesson}`.toLowerCase().includes(word)),
  )
}

export function ExamplePicker({ session, onClose }: DialogProps) {
  const [search, setSearch] = useState('')
  const { value: examples = [], error, pending, retry } = useAsync(loadExamples, [])
  const shown = found(examples, search)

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
      {[...new Set(shown.map(({ group }) => group))].map((group) => (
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
