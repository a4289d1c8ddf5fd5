import type { Scenario } from '../engine/index.ts'

/** A gzip stream ends with the CRC-32 and the length of what it holds, four bytes each (RFC 1952). */
const trailerSize = 8

/** The CRC-32 of the three texts as a JSON array. crypto.subtle would need HTTPS, which a host may lack. */
export async function checksumOf({ policy, request, cluster }: Scenario): Promise<number> {
  const texts = new Blob([JSON.stringify([policy, request, cluster])])
  const gzip = await new Response(texts.stream().pipeThrough(new CompressionStream('gzip'))).arrayBuffer()
  return new DataView(gzip).getUint32(gzip.byteLength - trailerSize, true)
}
