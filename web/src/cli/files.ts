import { readdir, readFile, stat } from 'node:fs/promises'
import { join } from 'node:path'
import { buffer } from 'node:stream/consumers'
import { getSystemErrorMap } from 'node:util'
import { messageOf } from '../engine/errors.ts'
import { decodeText } from '../workspace/decodeText.ts'

export interface File {
  name: string
  text: string
}

export const yamlFiles = /\.(ya?ml|json)$/i

/** A path itself, or for a folder the files under it whose names match, in order. */
export async function findFiles(path: string, wanted: RegExp): Promise<string[]> {
  if (path === '-' || !(await stat(path).catch(unreadable(path))).isDirectory()) return [path]
  const found: string[] = []
  const entries = await readdir(path, { withFileTypes: true }).catch(unreadable(path))
  for (const entry of entries.sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }))) {
    if (entry.name.startsWith('.') || entry.name === 'node_modules') continue
    if (entry.isDirectory()) found.push(...(await findFiles(join(path, entry.name), wanted)))
    else if (wanted.test(entry.name)) found.push(join(path, entry.name))
  }
  return found
}

export async function findAll(paths: string[], wanted: RegExp): Promise<string[]> {
  return [...new Set((await Promise.all(paths.map((path) => findFiles(path, wanted)))).flat())]
}

const nameOf = (path: string) => (path === '-' ? '<stdin>' : path)

/** False for a file that was only found in a folder. */
export const isNamed = (file: File, paths: string[]) => paths.some((path) => nameOf(path) === file.name)

/** Reads a file, or standard input for "-". */
export async function read(path: string): Promise<File> {
  const name = nameOf(path)
  const bytes = path === '-' ? buffer(process.stdin) : readFile(path)
  return { name, text: await bytes.then((content) => decodeText(content)).catch(unreadable(name)) }
}

/** One after another: a large repository has more files than a process may open. */
export async function readYAML(...paths: string[]): Promise<File[]> {
  const files = []
  for (const path of await findAll(paths, yamlFiles)) files.push(await read(path))
  return files
}

function unreadable(name: string) {
  return (cause: NodeJS.ErrnoException): never => {
    const [, reason = messageOf(cause)] = getSystemErrorMap().get(cause.errno ?? 0) ?? []
    throw new Error(`${name}: ${reason}`, { cause })
  }
}
