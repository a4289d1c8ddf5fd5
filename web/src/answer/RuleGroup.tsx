import { count, Disclosure } from '../ui/index.ts'
import { ResultCard } from './ResultCard.tsx'
import type { ReportProps } from './view.ts'

interface RuleGroupProps extends ReportProps {
  /** One request's results for a written rule and its autogen variants. The first is shown, the rest are folded. */
  results: readonly number[]
  explains?: boolean
}

export function RuleGroup({ view, report, results: [first, ...others], explains = false }: RuleGroupProps) {
  if (first === undefined) return null
  return (
    <div class="rule-group">
      <ResultCard view={view} report={report} index={first} explains={explains} />
      {others.length > 0 && (
        <Disclosure summary={`${count(others.length, 'variant')} of this rule for other kinds`}>
          <div class="variants">
            {others.map((index) => (
              <ResultCard key={index} view={view} report={report} index={index} />
            ))}
          </div>
        </Disclosure>
      )}
    </div>
  )
}
