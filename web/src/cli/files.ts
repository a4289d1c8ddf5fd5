import { readFile } from 'node:fs/promises'
import { buffer } from 'node:stream/consumers'
import { decodeText } from '../workspace/decodeText.ts'
import { Search } from './search.ts'
import { unreadable } from './unreadable.ts'

export interface File {
  name: string
  text: string
  /** It was only found in a folder, so it may be any tool's. */
  stray?: boolean
}

const yamlFiles = /\.(ya?ml|json)$/i

/** Reads a file, or standard input for "-". */
export async function read(path: string): Promise<File> {
  const name = path === '-' ? '<stdin>' : path
  const bytes = path === '-' ? buffer(process.stdin) : readFile(path)
  return { name, text: await bytes.then((content) => decodeText(content)).catch(unreadable(name)) }
}

/** One after another: a large repository has more files than a process may open. */
export async function readYAML(...paths: string[]): Promise<{ files: File[]; search: Search }> {
  const search = await Search.under(paths, yamlFiles)
  const files = []
  for (const path of search.files) files.push({ ...(await read(path)), stray: !paths.includes(path) })
  return { files, search }
}
