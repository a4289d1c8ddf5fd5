/** The result that an embed's `expect` and `expect-status` are about: the first, or the first for its `rule`. */
export function expectedResult<Result extends { rule: string }>(results: Result[], rule?: string): Result | undefined {
  return results.find((result) => !rule || result.rule === rule)
}
