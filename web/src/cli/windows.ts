// Go's WebAssembly port knows only paths with slashes and one root. On Windows it is shown the drives
// and the shares as folders of that root: C:\a\b is /C:/a/b, and \\host\share\a is /\\host\share/a.

import type nodeFS from 'node:fs'
import { posix } from 'node:path'

type FS = typeof nodeFS
type Operation = (...args: unknown[]) => void

export function forGo(path: string): string {
  const root = /^(?:[a-z]:(?=[\\/])|\\\\[^\\/]+[\\/][^\\/]+)/i.exec(path)?.[0] ?? ''
  return (root && `/${root.replaceAll('/', '\\')}`) + path.slice(root.length).replaceAll('\\', '/')
}

export function forWindows(path: string): string {
  return path.replace(/^\/([a-z]:|\\\\[^/]+)(?:\/|$)/i, '$1/')
}

/** An argument may be a path or `--option=PATH`. No other kind of value needs a backslash. */
function argumentForGo(argument: string): string {
  const option = /^--[\w-]+=/.exec(argument)?.[0] ?? ''
  return option + forGo(argument.slice(option.length))
}

const takeOnePath = ['chmod', 'lstat', 'mkdir', 'open', 'readdir', 'rmdir', 'stat', 'truncate', 'unlink'] as const

/** What the program gets in place of Node's own. */
export function posixView(fs: FS, folder: string, args: string[]) {
  const withPath = (name: keyof FS) => {
    return (path: string, ...rest: unknown[]) => (fs[name] as Operation)(forWindows(path), ...rest)
  }
  const cwd = () => forGo(folder)
  return {
    args: args.map(argumentForGo),
    cwd,
    path: { resolve: (path: string) => posix.resolve(cwd(), path) },
    fs: {
      ...fs,
      ...Object.fromEntries(takeOnePath.map((name) => [name, withPath(name)])),
      // Go reads no folder without this flag, which Windows lacks and does not need.
      constants: { ...fs.constants, O_DIRECTORY: 0 },
      rename: (from: string, to: string, done: () => void) => fs.rename(forWindows(from), forWindows(to), done),
      readlink(path: string, done: (error: Error | null, target?: string) => void) {
        fs.readlink(forWindows(path), (error, target) => done(error, target && forGo(target)))
      },
    },
  }
}
