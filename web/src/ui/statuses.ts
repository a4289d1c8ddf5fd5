// Only a status and a decision can be good or bad, so only they have the tones of pass and fail.

import type { Decision, Status } from '../engine/index.ts'
import type { Look } from './look.ts'

/** How each status is shown, in the order in which lists show them. */
export const statuses = {
  fail: { label: 'Fail', tone: 'fail', icon: 'close', meaning: 'The object violates the rule.' },
  pass: {
    label: 'Pass',
    tone: 'pass',
    icon: 'check',
    meaning: 'The object satisfies the rule, or the rule changes or generates something.',
  },
  error: { label: 'Body error', tone: 'undecided', icon: 'exclaim', meaning: 'The rule’s body cannot be evaluated.' },
  skip: { label: 'Skip', tone: 'quiet', icon: 'skip', meaning: 'The body has nothing to judge, or nothing to change.' },
  none: { label: 'No result', tone: 'quiet', icon: 'dash', meaning: 'Kyverno records no result.' },
  unknown: {
    label: 'Status unknown',
    tone: 'quiet',
    icon: 'ask',
    meaning: 'What the rule’s body does cannot be told from here.',
  },
} as const satisfies Record<Status, Look>

export const decisions = {
  denied: { label: 'Denied', tone: 'fail', icon: 'close', meaning: 'The cluster refuses the request.' },
  allowed: { label: 'Allowed', tone: 'pass', icon: 'check', meaning: 'The cluster lets the request in.' },
  unknown: {
    label: 'Decision unknown',
    tone: 'quiet',
    icon: 'ask',
    meaning: 'Something that cannot be told from here could block the request.',
  },
} as const satisfies Record<Decision, Look>
