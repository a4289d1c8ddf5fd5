title: "`any`, `all` and the direct form"
competency: selection
summary: "`any` is OR over its entries and `all` is AND. A block takes one of them, never both. `resources` straight under `match` is the older direct form: one entry."
text: |
  A `match` block holds a list of entries. Under `any`, one entry that holds is enough. Under `all`,
  every entry must hold, for one and the same request.

  That makes `all` easy to misread. “All of these kinds” sounds like a list of kinds to cover, but a
  request has only one kind, so two entries under `all` with no kind in common match nothing. Kyverno
  installs such a rule without complaint.

  A block takes `any` or `all`: with both, the policy is refused. You will also meet the older direct
  form, with `resources` straight under `match`. It still works, as a single entry, and it cannot be
  mixed with `any` or `all` either. The same goes for `exclude`.
scenario:
  policy: {match: {all: [{resources: {kinds: [Secret]}}, {resources: {kinds: [ConfigMap], namespaces: [shop]}}]}}
  requests:
  - {do: CREATE Secret shop/token, want: not-matched}
task:
  goal: Make the rule apply to Secrets everywhere, to ConfigMaps in `shop`, and to nothing else.
  hints: [The two entries are right. Change the word that joins them.]
  requests:
  - {do: CREATE Secret billing/token, want: applies}
  - {do: CREATE ConfigMap shop/settings, want: applies}
  - {do: CREATE ConfigMap billing/settings, want: spared}
  - {do: UPDATE Secret shop/token, want: applies}
  - {do: UPDATE ConfigMap shop/flags, want: applies}
  - {do: CREATE Service shop/web, want: spared}
  solution: {match: {any: [{resources: {kinds: [Secret]}}, {resources: {kinds: [ConfigMap], namespaces: [shop]}}]}}
questions:
- id: any-beside-all
  ask: What happens when one `match` block has both `any` and `all`?
  answer: The policy is refused when it is applied.
  wrong: [Both lists must hold., Either list is enough., The list that is written first is used.]
  why: A block takes one of the two. For a mix of AND and OR, use `any`, and put the ANDed fields together in each entry.
  scenario:
    policy: {match: {any: [{resources: {kinds: [Secret]}}], all: [{resources: {kinds: [Secret], namespaces: [shop]}}]}}
    requests: [{do: CREATE Secret shop/token, want: invalid-policy}]
- id: all-two-kinds
  ask: Which requests does this select?
  show: true
  answer: No request of any kind.
  wrong: [Services and Ingresses., Services only., A Service and an Ingress that are applied together.]
  why: Each request is judged alone and has one kind, so it can never satisfy both entries.
  scenario:
    policy: {match: {all: [{resources: {kinds: [Service]}}, {resources: {kinds: [Ingress]}}]}}
    requests: [{do: CREATE Service shop/web, want: not-matched}, {do: CREATE Ingress shop/web, want: not-matched}]
- id: direct-form
  ask: This block has neither `any` nor `all`. What does Kyverno do with it?
  show: true
  answer: It selects Secrets in `shop`, as one entry would.
  wrong: [It refuses to install the policy., "It selects every Secret, and everything in `shop`.", It installs the policy and ignores the block.]
  why: The direct form is deprecated but works. It is a single entry, whose fields are ANDed.
  scenario:
    policy: {match: {resources: {kinds: [Secret], namespaces: [shop]}}}
    requests: [{do: CREATE Secret shop/token, want: applies}, {do: CREATE Secret billing/token, want: not-matched}]
