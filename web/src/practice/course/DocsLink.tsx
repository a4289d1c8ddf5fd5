import type { ComponentChildren } from 'preact'
import { Icon } from '../../ui/index.ts'
import type { Competency } from '../syllabus.ts'

/** A link to where Kyverno's docs teach a competency. */
export function DocsLink({ competency, children }: { competency: Competency; children: ComponentChildren }) {
  return (
    <a class="docs-link" href={competency.docs} target="_blank" rel="noreferrer">
      {children} <Icon name="external" />
    </a>
  )
}
