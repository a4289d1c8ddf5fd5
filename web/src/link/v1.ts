// #v1=PAYLOAD: unpadded base64url of raw DEFLATE of the scenario's JSON.
import { FlateErrorCode, Inflate } from 'fflate'
import { base64url } from 'rfc4648'
import type { Scenario } from '../engine/index.ts'
import { sources } from '../engine/sources.ts'
import { checksumOf } from './checksum.ts'
import { altered, cutOff, LinkError, tooLarge } from './error.ts'
import type { Opened } from './opened.ts'
import { checkSizes, maxPayloadSize, parseFields, readTexts, tidy } from './payload.ts'
import { type Picked, readPicked, writePicked } from './picked.ts'

// All of a chunk is inflated at once, and DEFLATE grows up to a thousandfold.
const chunkSize = 2048

// Damage to DEFLATE's table of codes swaps letters or digits everywhere, in the key `crc32` too.
const checksumKey = /^(crc..|...32)$/

export async function encodeV1({ policy, request, cluster }: Scenario, picked?: Picked): Promise<string> {
  const texts = { policy, request, cluster }
  checkSizes(texts)
  // The checksum comes first. Further on, damage to a text could garble its key too, and so go unseen.
  const fields = { crc32: await checksumOf(texts), selected: picked && writePicked(picked), ...texts }
  const deflated = new Blob([JSON.stringify(fields)]).stream().pipeThrough(new CompressionStream('deflate-raw'))
  return base64url.stringify(new Uint8Array(await new Response(deflated).arrayBuffer()), { pad: false })
}

export async function decodeV1(payload: string): Promise<Opened> {
  const fields = parseFields(inflate(tidy(payload).replaceAll(' ', '')))
  const scenario = readTexts(fields, sources)
  const key = Object.keys(fields).find((name) => checksumKey.test(name))
  if (key && fields[key] !== (await checksumOf(scenario))) throw altered()
  return { scenario, notes: [], picked: readPicked(fields.selected) }
}

function inflate(base64: string): string {
  const decoder = new TextDecoder('utf-8', { fatal: true })
  let text = ''
  let size = 0
  const inflater = new Inflate((chunk, last) => {
    size += chunk.length
    if (size > maxPayloadSize) throw tooLarge()
    text += decoder.decode(chunk, { stream: !last })
  })
  try {
    // A cut can fall inside a byte, which is then left out.
    const bytes = base64url
      .parse(base64.padEnd(4 * Math.ceil(base64.length / 4), 'A'))
      .subarray(0, 0.75 * base64.length)
    for (let at = 0; at < bytes.length; at += chunkSize) {
      inflater.push(bytes.subarray(at, at + chunkSize), at + chunkSize >= bytes.length)
    }
    if (bytes.length === 0) throw cutOff()
  } catch (error) {
    if (error instanceof LinkError) throw error
    throw (error as { code?: unknown }).code === FlateErrorCode.UnexpectedEOF ? cutOff() : altered()
  }
  return text
}
