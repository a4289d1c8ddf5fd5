import type { Look } from './look.ts'

type OutcomeLook = Look<'selected' | 'left-out' | 'undelivered' | 'set-aside' | 'undecided'>

/** How each outcome is shown, in the order in which lists show them. */
export const outcomes = {
  applies: { label: 'Applies', tone: 'selected', icon: 'target', meaning: 'The rule’s body would run.' },
  'not-matched': {
    label: 'Not matched',
    tone: 'left-out',
    icon: 'ring',
    meaning: 'The rule does not select the request.',
  },
  excluded: { label: 'Excluded', tone: 'left-out', icon: 'minus', meaning: 'It matches, and an exclusion removes it.' },
  'not-sent': {
    label: 'Not sent',
    tone: 'undelivered',
    icon: 'wall',
    meaning: 'The API server never hands the request to this rule.',
  },
  filtered: {
    label: 'Filtered',
    tone: 'undelivered',
    icon: 'funnel',
    meaning: 'Kyverno drops the request before any rule.',
  },
  skipped: { label: 'Skipped', tone: 'set-aside', icon: 'skip', meaning: 'The rule’s conditions are false.' },
  excepted: { label: 'Excepted', tone: 'set-aside', icon: 'ticket', meaning: 'A PolicyException covers the request.' },
  'not-reached': {
    label: 'Not reached',
    tone: 'set-aside',
    icon: 'flag',
    meaning: 'The policy applies one rule only, and an earlier rule was that one.',
  },
  unknown: {
    label: 'Unknown',
    tone: 'undecided',
    icon: 'question',
    meaning: 'It needs data that only a cluster has, or is past a limit of whymatch.',
  },
  error: { label: 'Error', tone: 'undecided', icon: 'bang', meaning: 'A condition or a variable cannot be evaluated.' },
  'invalid-policy': {
    label: 'Invalid policy',
    tone: 'undecided',
    icon: 'blocked',
    meaning: 'The policy would not install.',
  },
} as const satisfies Record<string, OutcomeLook>

export type OutcomeName = keyof typeof outcomes
