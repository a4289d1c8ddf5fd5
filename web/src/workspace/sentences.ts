// What an export or an import did, and nothing that it did not.
import { count } from '../ui/index.ts'
import type { Imported } from './protocol.ts'

export interface Contents {
  scenarios: number
  attempts: number
  progress: boolean
}

/** Is empty if there is nothing. */
export function listContents({ scenarios, attempts, progress }: Contents): string {
  const parts = [
    scenarios > 0 && count(scenarios, 'scenario'),
    attempts > 0 && count(attempts, 'typed answer'),
    progress && 'practice progress',
  ]
  return new Intl.ListFormat('en-GB').format(parts.filter((part) => part !== false))
}

export function spareAnswers(spare: number): string {
  if (spare === 0) return ''
  const [verb, task] = spare === 1 ? ['is', 'its task'] : ['are', 'their tasks']
  return `${count(spare, 'typed answer')} ${verb} under Saved, so that the text in ${task} stays as it is.`
}

export interface ImportOutcome extends Imported {
  /** The attempts that went into their exercises, and those that became scenarios. */
  placed: number
  spare: number
  /** The progress here has gained something. */
  progress: boolean
}

export function describeImport({ added, renamed, present, placed, spare, progress }: ImportOutcome): string {
  const contents = listContents({ scenarios: added, attempts: placed + spare, progress })
  if (!contents) return 'Everything in the file was here already.'
  const sentences = [
    `Imported ${contents}.`,
    renamed > 0 && `${count(renamed, 'scenario')} got a number, because the name was taken.`,
    present > 0 && `${count(present, 'scenario')} ${present === 1 ? 'was' : 'were'} here already.`,
    spareAnswers(spare),
  ]
  return sentences.filter(Boolean).join(' ')
}
