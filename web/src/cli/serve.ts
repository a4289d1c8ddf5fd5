import { once } from 'node:events'
import { readdir, readFile } from 'node:fs/promises'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { extname, sep } from 'node:path'
import { siteURL } from '../assets/index.ts'
import { type Command, exit, parse, UsageError } from './command.ts'
import { print } from './terminal.ts'

const loopback = '127.0.0.1'
const defaultPort = '8080'
export const defaultSite = `http://${loopback}:${defaultPort}/`

const contentTypes: Record<string, string> = {
  '.css': 'text/css; charset=utf-8',
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.json': 'application/json',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
}

export const serve: Command = {
  summary: 'serve the playground on this machine',
  help: `Usage: whymatch serve

  --port N  the port on ${loopback} (default: ${defaultPort}); 0 takes a free one`,
  async run(args) {
    const { options, paths } = parse(args, { port: { type: 'string', default: defaultPort } })
    if (paths.length > 0) throw new UsageError('serve takes no path.')
    const port = Number(options.port)
    if (!/^\d+$/.test(options.port) || port > 65535) throw new UsageError('The port must be a number up to 65535.')
    const files = new Set((await readdir(siteURL, { recursive: true })).map((name) => `/${name.replaceAll(sep, '/')}`))
    const server = createServer((request, response) => respond(files, request, response)).listen(port, loopback)
    await once(server, 'listening').catch((cause) => {
      throw new Error(`Port ${port} cannot be used (${cause.code}). Choose another with --port.`, { cause })
    })
    print(`whymatch is at http://${loopback}:${(server.address() as AddressInfo).port}/`)
    return exit.ok
  },
}

/** Only a listed file is ever opened, so no address leads out of the site. */
async function respond(files: Set<string>, request: IncomingMessage, response: ServerResponse) {
  const path = (request.url ?? '').replace(/\?.*/, '').replace(/\/$/, '/index.html')
  const content = files.has(path) && (await readFile(new URL(`.${path}`, siteURL)).catch(() => false as const))
  if (!content) return response.writeHead(404, { 'Content-Type': 'text/plain' }).end('Not found\n')
  const headers = {
    'Content-Type': contentTypes[extname(path)] ?? 'application/octet-stream',
    'Cache-Control': path.startsWith('/assets/') ? 'max-age=31536000, immutable' : 'no-cache',
    'Access-Control-Allow-Origin': '*',
  }
  return response.writeHead(200, headers).end(content)
}
