// Apart from index.ts, because a worker has no address that the site's could be found from.

/** A file with its size in bytes, whatever the host's compression. */
export interface SiteFile {
  url: string
  size: number
}

/** Fetches from a server or, in Node, from disk. A failure's message names the address and the cause. */
export async function fetchFile({ url }: SiteFile): Promise<Response> {
  if (url.startsWith('file:')) {
    const { readFile } = await import('node:fs/promises')
    return new Response(new Uint8Array(await readFile(new URL(url))))
  }
  const response = await fetch(url).catch((cause) => {
    throw new Error(`${url} could not be reached. Check the connection.`, { cause })
  })
  if (response.status === 404)
    throw new Error(`${url} is missing (HTTP status 404). If the site was updated, reload the page.`)
  if (!response.ok) throw new Error(`${url} answered with HTTP status ${response.status}.`)
  return response
}

/** Fetches a file's bytes, and tells after each chunk how many have come. */
export async function fetchCounted(file: SiteFile, onProgress: (loaded: number) => void) {
  let loaded = 0
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      loaded += chunk.length
      onProgress(loaded)
      stream.enqueue(chunk)
    },
  })
  const { body } = await fetchFile(file)
  return body?.pipeThrough(counter)
}
