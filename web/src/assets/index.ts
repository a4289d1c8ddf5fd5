// Finds the site's files. The BUILD_ constants come from web/build/constants.go.

import { fetchFile, type SiteFile } from './fetch.ts'

declare const BUILD_VERSION: string
declare const BUILD_TARGET: string
declare const BUILD_ROOT: string
declare const BUILD_ASSETS: Record<string, { path: string; size: number }>

/** The version of whymatch. */
export const version = BUILD_VERSION

/** The Kyverno release that the engine follows: "kyverno v1.19.1". */
export const target = BUILD_TARGET

/** The same, as a sentence names it. */
export const release = target.replace('kyverno', 'Kyverno')

/** The folder that holds index.html, wherever the running script was loaded from. */
export const siteURL = new URL(BUILD_ROOT, import.meta.url)

/** A hashed file, by its name in web/build/contents.go. */
export function asset(name: string, base = siteURL): SiteFile {
  const found = BUILD_ASSETS[name]
  if (!found) throw new Error(`The build has no asset named ${name}.`)
  return { url: new URL(found.path, base).href, size: found.size }
}

const loaded = new Map<string, Promise<unknown>>()

/** Fetches a data file once. After a failure, the next call tries again. */
export function loadData<T>(name: string): Promise<T> {
  if (!loaded.has(name)) {
    const data = fetchFile(asset(name)).then((response) => response.json())
    loaded.set(name, data)
    data.catch(() => loaded.delete(name))
  }
  return loaded.get(name) as Promise<T>
}

/** The built page for a place in docs/, such as a problem's help: "lints.md#unknown-kind". */
export function helpURL(help: string): string {
  return new URL(`docs/${help.replace('.md', '.html')}`, siteURL).href
}
