title: Operations
competency: selection
summary: "`operations` goes under `resources`: CREATE, UPDATE, DELETE, CONNECT. Reads never reach admission. Write the list out, since the default depends on the rule's type."
text: |
  An admission request has one of four operations: `CREATE`, `UPDATE`, `DELETE` or `CONNECT`. A patch
  is an `UPDATE`, and `kubectl exec` is a `CONNECT`. Reads such as `get` and `list` never go through
  admission, so no rule can select them.

  `operations` sits under `resources`, in capitals. When it is left out, a mutate rule gets `CREATE`
  and `UPDATE`, but a validate rule gets all four. With a `pattern` you will not notice, since a
  pattern gives no result on a deletion. An enforcing `deny` can block deletions too.

  `CREATE` alone has the opposite gap: someone can create a good object and then edit it into a bad one.

  One more thing is particular to `UPDATE`. If the old object fails the rule too, Kyverno by default
  lets the update through. A freeze fails every object, so it needs `allowExistingViolations: false`.
scenario:
  policy: {body: change-freeze, match: {any: [{resources: {kinds: [ConfigMap], namespaces: [shop]}}]}}
  requests:
  - {do: DELETE ConfigMap shop/old-settings, want: applies}
task:
  goal: The freeze should stop new and changed ConfigMaps in `shop`, and nothing else. People must be able to clean up old ones.
  hints: [Add `operations` beside `kinds`., "List `CREATE` and `UPDATE`."]
  requests:
  - {do: CREATE ConfigMap shop/settings, want: denied}
  - {do: UPDATE ConfigMap shop/settings, want: denied}
  - {do: DELETE ConfigMap shop/old-settings, want: allowed}
  - {do: CREATE ConfigMap billing/rates, want: allowed}
  - {do: CREATE Secret shop/token, want: allowed}
  solution: {body: change-freeze, match: {any: [{resources: {kinds: [ConfigMap], namespaces: [shop], operations: [CREATE, UPDATE]}}]}}
differences:
- id: default-operations
  ideas: [operations/protect, operations/mutate]
  guides: With no `operations`, a rule matches CREATE and UPDATE.
  kyverno: "That is true of a mutate rule. A validate rule also gets DELETE and CONNECT: a `deny` blocks deletion, while a `pattern` gives no result on it."
  safe: Always write `operations` out.
  scenario:
    policy: {body: change-freeze, match: {any: [{resources: {kinds: [Secret]}}]}}
    requests: [{do: DELETE Secret shop/token, want: applies denied}]
- id: old-violations
  guides: Without `operations`, a new rule blocks unrelated edits to old objects that break it.
  kyverno: "Not by default. The rule applies to the update, but an object that already failed is let through, unless the rule sets `allowExistingViolations: false`."
  safe: Choose `operations` on purpose, and set `allowExistingViolations` when the answer matters.
  scenario:
    policy: {match: {any: [{resources: {kinds: [ConfigMap]}}]}}
    requests: [{do: UPDATE ConfigMap shop/settings, labels: {app: web}, oldLabels: {app: old}, want: applies skip allowed}]
questions:
- id: default-operations-guides
  difference: default-operations
  accordingTo: guides
  ask: Which operations does a rule match when it lists none?
  answer: CREATE and UPDATE.
  wrong: [CREATE only., UPDATE and DELETE., "None, since the field is required."]
  why: This is the answer that study material gives, and it is what a mutate rule does. Do not rely on it for a validate rule.
- id: default-operations-kyverno
  difference: default-operations
  accordingTo: kyverno
  ask: "An enforcing validate rule with `deny: {}` has this selection. What happens to `kubectl delete secret`?"
  show: true
  answer: "The rule applies, and blocks the deletion."
  wrong: [The rule does not match it., The request is not sent to Kyverno., The rule is skipped for lack of an object.]
  why: A validate rule that lists no operations is registered for all four, and `deny` needs no new object to fail.
- id: not-an-operation
  swap: true
  ask: Which of these is not a valid value in `operations`?
  answer: "`PATCH`"
  wrong: ["`CONNECT`", "`DELETE`", "`UPDATE`"]
  why: Admission knows CREATE, UPDATE, DELETE and CONNECT. A patch arrives as an UPDATE, and any other value gets the policy refused.
  scenario:
    policy: {match: {any: [{resources: {kinds: [Secret], operations: [PATCH]}}]}}
    requests: [{do: UPDATE Secret shop/token, want: invalid-policy}]
- id: create-only-gap
  ask: This enforcing rule requires the label `owner`. How can a Service created after it end up without the label?
  show: true
  answer: By an update that removes the label.
  wrong: [By being created with `kubectl apply`., By being created by a ServiceAccount., It cannot.]
  why: The rule selects creation only, by whomever and with whichever command. Later changes are an UPDATE.
  scenario:
    policy: {match: {any: [{resources: {kinds: [Service], operations: [CREATE]}}]}}
    requests:
    - {do: UPDATE Service shop/web, labels: {app: web}, oldLabels: {app: web, owner: dana}, want: not-matched}
    - {do: CREATE Service shop/web, by: ci/deployer, want: applies}
- id: edit-an-old-violation
  difference: old-violations
  accordingTo: kyverno
  ask: A ConfigMap is older than an enforcing rule that requires the label `owner`, and lacks it. Someone changes another of its labels. What happens by default?
  answer: The rule applies, and lets the update through.
  wrong: ["The rule applies, and blocks the update.", The rule does not match objects older than itself., "The rule applies, and adds the missing label."]
  why: "The old object fails as well, so Kyverno reports `skip`. With `allowExistingViolations: false` it would block."
