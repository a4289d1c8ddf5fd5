import '../generated/wasm_exec.js'

declare class Go {
  importObject: WebAssembly.Imports
  exited: boolean
  run(instance: WebAssembly.Instance): Promise<void>
}

export interface GoProgram {
  exited(): boolean
  /** The size of its memory in bytes, which never shrinks. */
  memory(): number
}

/** Runs a Go program until its main function blocks. */
export async function runGo(module: WebAssembly.Module): Promise<GoProgram> {
  const go = new Go()
  const instance = await WebAssembly.instantiate(module, go.importObject)
  // run() settles only when the program ends, so it wins this race only if the start failed.
  await Promise.race([go.run(instance), Promise.resolve()])
  return {
    exited: () => go.exited,
    memory: () => (instance.exports.mem as WebAssembly.Memory).buffer.byteLength,
  }
}
