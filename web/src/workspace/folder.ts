const dataFile = /\.(ya?ml|json)$/i

/** A dropped file, or the YAML and JSON files in a dropped folder and below it, in order of name. */
export async function filesIn(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile)
    return [await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject))]
  const wanted = (await entriesOf(entry as FileSystemDirectoryEntry))
    .filter(({ name, isFile }) => !name.startsWith('.') && (!isFile || dataFile.test(name)))
    .sort((a, b) => a.name.localeCompare(b.name))
  return (await Promise.all(wanted.map(filesIn))).flat()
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
