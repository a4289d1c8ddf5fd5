// #v1=PAYLOAD: unpadded base64url of raw DEFLATE of the scenario's JSON.
import type { Scenario } from '../engine/index.ts'
import { altered, cutOff, tooLarge } from './error.ts'
import { checkSizes, maxPayloadSize, readTexts, tidy } from './payload.ts'

type Bytes = Uint8Array<ArrayBuffer>

// Browsers inflate all of a chunk at once, and DEFLATE grows up to a thousandfold.
const chunkSize = 2048

export async function encodeV1({ policy, request, cluster }: Scenario): Promise<string> {
  const texts = { policy, request, cluster }
  checkSizes(texts)
  const deflated = new Blob([JSON.stringify(texts)]).stream().pipeThrough(new CompressionStream('deflate-raw'))
  const bytes = new Uint8Array(await new Response(deflated).arrayBuffer())
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''))
  return base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')
}

export async function decodeV1(payload: string): Promise<Scenario> {
  const base64 = tidy(payload).replaceAll(' ', '').replaceAll('-', '+').replaceAll('_', '/')
  if (/[^A-Za-z0-9+/]/.test(base64)) throw altered()
  // A lone last character is less than a byte, and atob refuses it.
  const binary = atob(base64.length % 4 === 1 ? base64.slice(0, -1) : base64)
  if (binary === '') throw cutOff()
  const json = await inflate(Uint8Array.from(binary, (char) => char.charCodeAt(0)))
  return readTexts(utf8(await json.arrayBuffer()), ['policy', 'request', 'cluster'])
}

function utf8(bytes: ArrayBuffer): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes)
  } catch {
    throw altered()
  }
}

async function inflate(bytes: Bytes): Promise<Blob> {
  const { readable, writable } = new DecompressionStream('deflate-raw')
  const allAccepted = feed(writable.getWriter(), bytes)
  // A stream that accepts every byte and fails only at its close is incomplete. Node accepts bytes
  // before it looks at them, so there zlib's code decides.
  const inflated = await readLimited(readable.getReader()).catch(async (error) => {
    throw error.code !== 'Z_DATA_ERROR' && (await allAccepted) ? cutOff() : altered()
  })
  if (!inflated) throw tooLarge()
  return inflated
}

async function feed(writer: WritableStreamDefaultWriter<BufferSource>, bytes: Bytes): Promise<boolean> {
  let at = 0
  try {
    for (; at < bytes.length; at += chunkSize) await writer.write(bytes.subarray(at, at + chunkSize))
    await writer.close()
  } catch {
    // The reader gets the same error.
  }
  return at >= bytes.length
}

/** Reads to the end, or gives up as soon as the limit is passed. */
async function readLimited(reader: ReadableStreamDefaultReader<Bytes>): Promise<Blob | undefined> {
  const chunks = []
  let size = 0
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    size += next.value.length
    if (size > maxPayloadSize) return reader.cancel().then(() => undefined)
    chunks.push(next.value)
  }
  return new Blob(chunks)
}
