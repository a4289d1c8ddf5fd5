import { messageOf } from '../engine/errors.ts'
import type { SuitesTest } from '../engine/index.ts'
import type { Session } from '../playground/session.ts'
import { count } from '../ui/index.ts'
import { lastFolder, openTest } from './open.ts'

interface PickerProps {
  label: string
  choices: readonly string[]
  chosen: number
  onChoose: (position: number) => void
}

function Picker({ label, choices, chosen, onChoose }: PickerProps) {
  if (choices.length < 2 || chosen < 0) return null
  return (
    <label class="test-picker">
      <span class="eyebrow">{label}</span>
      <select class="field" value={chosen} onChange={({ currentTarget }) => onChoose(currentTarget.selectedIndex)}>
        {choices.map((choice, position) => (
          <option key={position} value={position}>
            {choice}
          </option>
        ))}
      </select>
    </label>
  )
}

/** "repo/guard/.kyverno-test/kyverno-test.yaml" is "guard/.kyverno-test". */
const folderOf = (manifest: string) => manifest.split('/').slice(1, -1).join('/') || manifest

interface TestPickerProps {
  session: Session
  test: SuitesTest
  /** Those of the tests in its manifest. */
  names: readonly string[]
}

/** Leads to the folder's other manifests, and to the manifest's other tests. */
export function TestPicker({ session, test, names }: TestPickerProps) {
  const { manifests = [], files = [] } = lastFolder.value ?? {}
  const complain = (error: unknown) => {
    session.message.value = { text: messageOf(error), severity: 'error' }
    lastFolder.value &&= { ...lastFolder.value } // puts the picker back on the test that is still open
  }
  const openManifest = (position: number) =>
    openTest(session, { manifest: manifests[position] ?? '', index: 0, files: {} }, files).catch(complain)
  return (
    <>
      <Picker
        label={`${count(manifests.length, 'test')} in the folder`}
        choices={manifests.map(folderOf)}
        chosen={manifests.indexOf(test.manifest)}
        onChoose={openManifest}
      />
      <Picker
        label={`${count(names.length, 'test')} in this file`}
        choices={names.map((name, position) => name || `Test ${position + 1}`)}
        chosen={test.index}
        onChoose={(index) => openTest(session, { ...test, index }, []).catch(complain)}
      />
    </>
  )
}
