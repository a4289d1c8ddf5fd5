import { readdir, realpath, stat } from 'node:fs/promises'
import { join } from 'node:path'
import { unreadable } from './unreadable.ts'

const neverSearched = ['.git', 'node_modules']
const mostHiddenNamed = 3

/** The files under some paths whose names match, in order. A path that is no folder always counts. */
export class Search {
  readonly files = new Set<string>()
  /** Hidden folders and files, which count only when they are named. */
  readonly hidden: string[] = []

  readonly #wanted: RegExp
  /** Real paths: links can lead to one folder twice, or in a circle. */
  readonly #entered = new Set<string>()

  private constructor(wanted: RegExp) {
    this.#wanted = wanted
  }

  static async under(paths: string[], wanted: RegExp): Promise<Search> {
    const search = new Search(wanted)
    for (const path of paths) {
      if (path !== '-' && (await stat(path).catch(unreadable(path))).isDirectory()) await search.#enter(path)
      else search.files.add(path)
    }
    return search
  }

  /** A sentence that names what was not looked into, or none. */
  describeHidden(): string[] {
    const rest = this.hidden.length - mostHiddenNamed
    const names = this.hidden.slice(0, mostHiddenNamed).join(', ') + (rest > 0 ? ` and ${rest} more` : '')
    return names ? [`Hidden, and read only when named: ${names}`] : []
  }

  async #enter(folder: string): Promise<void> {
    const real = await realpath(folder).catch(unreadable(folder))
    if (this.#entered.has(real)) return
    this.#entered.add(real)
    const entries = await readdir(folder, { withFileTypes: true }).catch(unreadable(folder))
    for (const entry of entries.sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }))) {
      const path = join(folder, entry.name)
      const isFolder = entry.isDirectory() || (entry.isSymbolicLink() && (await leadsToFolder(path)))
      if (neverSearched.includes(entry.name) || !(isFolder || this.#wanted.test(entry.name))) continue
      if (entry.name.startsWith('.')) this.hidden.push(path)
      else if (isFolder) await this.#enter(path)
      else this.files.add(path)
    }
  }
}

/** A link that leads nowhere is no folder. If it has a wanted file's name, it fails when it is read. */
function leadsToFolder(link: string): Promise<boolean> {
  return stat(link).then(
    (target) => target.isDirectory(),
    (error: NodeJS.ErrnoException) => (error.code === 'ENOENT' ? false : unreadable(link)(error)),
  )
}
