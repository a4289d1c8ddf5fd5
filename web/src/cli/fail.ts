/** For bad usage or input, and for every failure of our own: 0 and 1 are answers. */
export const badInput = 2

export function fail(message: string) {
  process.exitCode = badInput
  console.error('whymatch: %s', message)
}
