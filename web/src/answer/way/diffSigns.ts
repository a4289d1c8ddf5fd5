import type { DiffMark } from '../../engine/index.ts'

export const diffSigns: Record<DiffMark, string> = { added: '+', removed: '-', kept: ' ', cut: ' ' }
