import { type Diagnostic, setDiagnostics } from '@codemirror/lint'
import type { EditorState, TransactionSpec } from '@codemirror/state'
import type { Fix, Problem } from '../engine/index.ts'
import { textElement } from '../ui/Text.tsx'
import { offsets } from './positions.ts'

/** Underlines each problem, with its message and its fixes in a tooltip. */
export function underlines(
  state: EditorState,
  problems: readonly Problem[],
  applyFix: (fix: Fix) => void,
): TransactionSpec {
  const diagnostics = problems.map(
    (problem): Diagnostic => ({
      ...offsets(state.doc, problem),
      severity: problem.severity,
      message: problem.message,
      renderMessage: () => textElement(problem.message),
      actions: (problem.fixes ?? []).map((fix) => ({ name: fix.title, apply: () => applyFix(fix) })),
    }),
  )
  return setDiagnostics(state, diagnostics)
}
