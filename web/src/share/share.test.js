import assert from 'node:assert/strict'
import { test } from 'node:test'
import { answerChanges } from './answerChanges.ts'
import { markdownSummary } from './markdown.ts'
import { embedSnippet, iframeSnippet } from './snippets.ts'

const link = 'https://example.org/a(b)/#v1=x'
const ending = '\n\n[See why in whymatch](https://example.org/a%28b%29/#v1=x) (kyverno v1)'
const result = { request: 0, policy: 'p', rule: 'r', outcome: 'applies', summary: 'It matches.' }
const summary = (results, problems = [], admissions = []) =>
  markdownSummary({ target: 'kyverno v1', results, problems, admissions, requests: [{ title: 'CREATE Pod' }] }, link)

test('a summary has the verdict, the reason and the link', () => {
  assert.equal(
    summary([result, { ...result, secondary: true }]),
    `**Applies:** \`p / r\` for \`CREATE Pod\`. It matches.${ending}`,
  )
  assert.equal(summary([], [{ severity: 'error', message: 'Not YAML.' }]), `**No answer:** Not YAML.${ending}`)
  assert.match(
    summary([{ ...result, trace: { stages: [], assumptions: [{ text: 'Assumed `a`.' }] } }]),
    /matches\. Assumed `a`\./,
  )
  assert.match(summary(Array(10).fill(result)), /^(- \*\*Applies.*\n){8}- …and 2 more results\./)
})

test('it has the status and the decision, with their reasons', () => {
  const failed = { ...result, status: 'fail', statusSummary: 'No `a`.' }
  const denied = { decision: 'denied', summary: 'Denied: <b>.', notes: [{ text: 'In any order.' }] }
  assert.equal(
    summary([failed], [], [denied]),
    `**Applies · Fail:** \`p / r\` for \`CREATE Pod\`. It matches. No \`a\`.

**Decision** on \`CREATE Pod\`. Denied: \\<b\\>. In any order.${ending}`,
  )
})

test('it lists the failing places, and the objects that are written afterwards', () => {
  const no = { verdict: 'no', decisive: true }
  const image = { ...no, path: 'image', want: { text: '*:*' }, got: { text: 'web' } }
  const owner = { ...no, path: 'owner', want: { text: '?*' }, got: { isAbsent: true } }
  const trace = { stages: [{ name: 'body', step: { ...no, children: [image, { verdict: 'yes' }, owner] } }] }
  const written = {
    by: { name: 'p/g' },
    title: 'Role a',
    summary: 'created',
    diff: [{ mark: 'added', text: 'a: ```' }],
  }
  const allowed = { decision: 'allowed', summary: 'Allowed.', afterwards: [written] }
  assert.equal(
    summary([{ ...result, status: 'fail', trace }], [], [allowed]),
    `**Applies · Fail:** \`p / r\` for \`CREATE Pod\`. It matches. It fails at 2 places:
- \`image\`: the policy asks \`*:*\`, the object has \`web\`
- \`owner\`: the policy asks \`?*\`, the object has nothing

**Decision** on \`CREATE Pod\`. Allowed.

**Afterwards**, by \`p/g\`: \`Role a\`, created.

\`\`\`\`diff
+ a: \`\`\`
\`\`\`\`${ending}`,
  )
})

test('another status or another decision is another answer', () => {
  const report = (status, decision) => ({ results: [{ ...result, status }], admissions: [{ decision }] })
  assert.equal(answerChanges(report('fail', 'denied'), report('fail', 'denied')), false)
  assert.equal(answerChanges(report('fail', 'allowed'), report('pass', 'allowed')), true)
  assert.equal(answerChanges(report('fail', 'denied'), report('fail', 'allowed')), true)
})

test('an embed expects a status only if it is known', () => {
  const snippet = (status) => embedSnippet(new URL(link), { policy: 'a' }, { outcome: 'applies', status })
  assert.match(snippet('fail'), /<why-match expect="applies" expect-status="fail">/)
  assert.match(snippet('unknown'), /<why-match expect="applies">/)
})

test('the user’s text stays text in Markdown', () => {
  assert.equal(
    summary([{ ...result, rule: 'a`b\n\n# c', summary: '`*` is not [x](y), <b> or\n@you.' }]),
    `**Applies:** \`\` p / a\`b # c \`\` for \`CREATE Pod\`. \`*\` is not \\[x\\](y), \\<b\\> or \\@you.${ending}`,
  )
})

test('and in snippets, where neither a template nor Markdown acts on it', () => {
  const scenario = { policy: 'a: "{{ x }}"\n\nb: </code>&', request: '', cluster: ' \n' }
  assert.equal(
    embedSnippet(new URL('https://example.org/w/'), scenario, { outcome: 'applies', rule: '"><' }),
    `<script type="module" src="https://example.org/w/embed.js"></script>

<why-match rule="&quot;&#62;&#60;" expect="applies">
<pre><code class="language-yaml">a: "&#123;{ x }}"&#10;
b: &#60;/code&#62;&#38;</code></pre>
</why-match>`,
  )
  assert.match(iframeSnippet(new URL(link)), /^<iframe src="https:\/\/example.org\/a\(b\)\/embed.html#v1=x" title=/)
})
