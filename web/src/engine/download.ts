import { fetchFile, type SiteFile } from '../assets/fetch.ts'

/** Compiles a WebAssembly file while it downloads. */
export async function compile(file: SiteFile, onProgress?: (loaded: number) => void): Promise<WebAssembly.Module> {
  let loaded = 0
  onProgress?.(loaded)
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      loaded += chunk.length
      onProgress?.(loaded)
      stream.enqueue(chunk)
    },
  })
  const { body } = await fetchFile(file)
  // Our own header, because compileStreaming refuses the type that some hosts send.
  const headers = { 'Content-Type': 'application/wasm' }
  return WebAssembly.compileStreaming(new Response(body?.pipeThrough(counter), { headers })).catch((cause: Error) => {
    const fault =
      loaded > 0 && loaded < file.size && !(cause instanceof WebAssembly.CompileError)
        ? 'arrived only in part'
        : 'is not WebAssembly that may run here'
    throw new Error(`${file.url} ${fault}: ${cause.message}`, { cause })
  })
}
