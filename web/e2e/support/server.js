import { once } from 'node:events'
import { readFile } from 'node:fs/promises'
import { createServer } from 'node:http'
import { extname, join } from 'node:path'

const types = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.json': 'application/json',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.wasm': 'application/wasm',
}

/**
 * A static host on loopback. Each has its own port, and so its own origin.
 * `intercept(path, response)` may set headers, or answer by itself and return true.
 * The host's `folder` and `intercept` can be changed while it runs; `requests` lists the paths asked for.
 */
export async function serve(folder, { prefix = '/', headers = {}, intercept } = {}) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, host.url)
    const path = decodeURIComponent(pathname.slice(prefix.length)).replace(/(^|\/)$/, '$1index.html')
    host.requests.push(path)
    response.setHeader('Content-Type', types[extname(path)] ?? 'application/octet-stream')
    for (const [name, value] of Object.entries(headers)) response.setHeader(name, value)
    if (await host.intercept?.(path, response)) return
    const content = pathname.startsWith(prefix) && (await readFile(join(host.folder, path)).catch(() => false))
    response.writeHead(content ? 200 : 404).end(content || 'Not found')
  })
  await once(server.listen(0, '127.0.0.1').unref(), 'listening')
  const host = {
    url: `http://127.0.0.1:${server.address().port}${prefix}`,
    folder,
    intercept,
    requests: [],
    close() {
      server.close()
      server.closeAllConnections()
    },
  }
  return host
}

/** dist/ as a host would serve it: from a sub-path, and open to other origins. */
export function serveSite({ folder = 'dist', ...options } = {}) {
  return serve(folder, { prefix: '/some/path/', headers: { 'Access-Control-Allow-Origin': '*' }, ...options })
}
