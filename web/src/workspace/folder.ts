import { messageOf } from '../engine/errors.ts'
import { decodeText } from './decodeText.ts'

const dataFile = /\.(ya?ml|json)$/i

export interface Given {
  file: File
  /** Its name, after those of the dropped folders that it is in. */
  name: string
  /** It was only found in a folder, so it may be any tool's. */
  stray: boolean
}

const neverSearched = ['.git', 'node_modules']

/** Hidden files count only for a test, which is often in a hidden folder and names its files itself. */
export const isHidden = ({ name }: Given) => name.includes('/.')

/** A file, or the YAML and JSON files in a dropped folder and below it, in order of name. */
export async function filesIn(item: File | FileSystemEntry, folder = ''): Promise<Given[]> {
  if (item instanceof File) return chosen(item)
  const name = folder + item.name
  if (item.isFile) {
    const file = await new Promise<File>((resolve, reject) => (item as FileSystemFileEntry).file(resolve, reject))
    return [{ file, name, stray: folder !== '' }]
  }
  const wanted = (await entriesOf(item as FileSystemDirectoryEntry))
    .filter((entry) => !neverSearched.includes(entry.name))
    .filter((entry) => !entry.isFile || dataFile.test(entry.name))
    .sort((a, b) => a.name.localeCompare(b.name))
  return (await Promise.all(wanted.map((entry) => filesIn(entry, `${name}/`)))).flat()
}

/** A dialog for folders gives every file in one, each with its path. */
function chosen(file: File): Given[] {
  const path = file.webkitRelativePath
  if (!path) return [{ file, name: file.name, stray: false }]
  const isWanted = dataFile.test(path) && !path.split('/').some((part) => neverSearched.includes(part))
  return isWanted ? [{ file, name: path, stray: true }] : []
}

/** Throws an error that names the file. */
export async function readText<T>({ file, name }: Given, take: (text: string) => T): Promise<T> {
  try {
    return take(decodeText(new Uint8Array(await file.arrayBuffer())))
  } catch (error) {
    throw new Error(`“${name}” was not opened. ${messageOf(error)}`)
  }
}

/** Three texts at their limit. The engine tells of one that is over its own. */
const mostBytes = 24 << 20

export function checkSize(files: readonly Given[]): void {
  if (files.reduce((total, { file }) => total + file.size, 0) > mostBytes) {
    throw new Error('That is too large to open: one text can hold 8 MiB.')
  }
}

async function entriesOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader()
  const entries: FileSystemEntry[] = []
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject))
    if (batch.length === 0) return entries
    entries.push(...batch)
  }
}
