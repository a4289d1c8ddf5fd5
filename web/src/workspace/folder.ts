const dataFile = /\.(ya?ml|json)$/i

export interface Given {
  file: File
  /** Its name, after those of the dropped folders that it is in. */
  name: string
  /** It was only found in a folder, so it may be any tool's. */
  stray: boolean
}

/** A file, or the YAML and JSON files in a dropped folder and below it, in order of name. */
export async function filesIn(item: File | FileSystemEntry, folder = ''): Promise<Given[]> {
  const name = folder + item.name
  if (item instanceof File) return [{ file: item, name, stray: false }]
  if (item.isFile) {
    const file = await new Promise<File>((resolve, reject) => (item as FileSystemFileEntry).file(resolve, reject))
    return [{ file, name, stray: folder !== '' }]
  }
  const wanted = (await entriesOf(item as FileSystemDirectoryEntry))
    .filter((entry) => !entry.name.startsWith('.') && entry.name !== 'node_modules')
    .filter((entry) => !entry.isFile || dataFile.test(entry.name))
    .sort((a, b) => a.name.localeCompare(b.name))
  return (await Promise.all(wanted.map((entry) => filesIn(entry, `${name}/`)))).flat()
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
