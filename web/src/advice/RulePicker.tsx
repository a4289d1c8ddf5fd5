import type { Report } from '../engine/index.ts'
import { writtenRules } from './rules.ts'

interface RulePickerProps {
  label: string
  report: Report
  value: number | undefined
  onPick: (rule: number | undefined) => void
  /** A rule that is not offered. With one, picking none is allowed. */
  besides?: number
}

export function RulePicker({ label, report, value, onPick, besides }: RulePickerProps) {
  const nameOf = (index: number) => {
    const { policy, rule, policyKind } = report.rules[index] ?? {}
    return rule ? `${rule} (${policy})` : `${policy} (${policyKind})`
  }
  return (
    <label class="rule-picker">
      <span class="eyebrow">{label}</span>
      <select
        class="field"
        value={value ?? ''}
        onChange={({ currentTarget }) => onPick(currentTarget.value ? Number(currentTarget.value) : undefined)}
      >
        {besides !== undefined && <option value="">No other rule</option>}
        {writtenRules(report)
          .filter((index) => index !== besides)
          .map((index) => (
            <option key={index} value={index}>
              {nameOf(index)}
            </option>
          ))}
      </select>
    </label>
  )
}
