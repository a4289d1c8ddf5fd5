import type { Admission } from '../../engine/index.ts'
import type { ReportProps } from '../view.ts'

export interface WayProps extends ReportProps {
  request: number
  admission: Admission
}
