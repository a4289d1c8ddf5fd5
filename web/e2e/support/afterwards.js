// A scenario in which objects are written after the request is let in.

import { readExample } from './scenarios.js'
import { madeUp } from './secrets.js'

const cloning = readExample('clone-needs-a-role')

/** Kyverno refuses it for lack of a role. Its source is a Secret with a made-up value. */
export const cloneOfSecret = { ...cloning, cluster: `${cloning.cluster}stringData: {a: ${madeUp}}\n` }
