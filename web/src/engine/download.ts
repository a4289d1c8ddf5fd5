import { fetchCounted, type SiteFile } from '../assets/fetch.ts'

/** Compiles a WebAssembly file while it downloads. */
export async function compile(file: SiteFile, onProgress?: (loaded: number) => void): Promise<WebAssembly.Module> {
  let loaded = 0
  onProgress?.(loaded)
  const body = await fetchCounted(file, (bytes) => {
    loaded = bytes
    onProgress?.(loaded)
  })
  // Our own header, because compileStreaming refuses the type that some hosts send.
  const headers = { 'Content-Type': 'application/wasm' }
  return WebAssembly.compileStreaming(new Response(body, { headers })).catch((cause: Error) => {
    const fault =
      loaded > 0 && loaded < file.size && !(cause instanceof WebAssembly.CompileError)
        ? 'arrived only in part'
        : 'is not WebAssembly that may run here'
    throw new Error(`${file.url} ${fault}: ${cause.message}`, { cause })
  })
}
