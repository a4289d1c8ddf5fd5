import { once } from 'node:events'
import { readdir, readFile } from 'node:fs/promises'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { extname, sep } from 'node:path'
import { parseArgs } from 'node:util'
import { siteURL } from '../assets/index.ts'

const loopback = '127.0.0.1'
/** They lie among the site's files, and are no part of it. */
const commandFiles = ['cli.js', 'cli.wasm']

const contentTypes: Record<string, string> = {
  '.css': 'text/css; charset=utf-8',
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.json': 'application/json',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
}

/** Its help is in cmd/whymatch/serve.go. */
export async function serve(args: string[]) {
  const port = portIn(args)
  const names = (await readdir(siteURL, { recursive: true })).filter((name) => !commandFiles.includes(name))
  const files = new Set(names.map((name) => `/${name.replaceAll(sep, '/')}`))
  const server = createServer((request, response) => respond(files, request, response)).listen(port, loopback)
  await once(server, 'listening').catch((cause) => {
    throw new Error(`Port ${port} cannot be used (${cause.code}). Choose another with --port.`, { cause })
  })
  console.log(`whymatch is at http://${loopback}:${(server.address() as AddressInfo).port}/`)
}

function portIn(args: string[]): number {
  const { port } = parseArgs({ args, options: { port: { type: 'string', default: '8080' } } }).values
  if (!/^\d+$/.test(port) || Number(port) > 65535) throw new Error('The port must be a number up to 65535.')
  return Number(port)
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
