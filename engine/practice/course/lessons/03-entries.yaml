title: AND and OR inside an entry
competency: selection
summary: Inside an entry, fields are ANDed and the values of a list are ORed. A selector ANDs all of its labels and expressions. Every `match` entry needs `kinds`.
text: |
  Inside one entry, every field must hold: the kind, and the namespace, and the name. Inside one
  field's list, one value is enough. Read `kinds: [Secret, ConfigMap]` with `namespaces: [shop, billing]`
  as “a Secret or a ConfigMap, in `shop` or `billing`”. Selectors and `annotations` differ: all that
  they list must hold.

  Adding a field narrows an entry. Adding an entry under `match.any` widens the rule. In YAML the difference
  is one dash, so count the dashes.

  An entry crosses every kind with every namespace. To pair a kind with its own namespace, give each
  pair an entry, and repeat `kinds` in each: entries inherit nothing from one another.
scenario:
  policy: {match: {any: [{resources: {kinds: [Secret, ConfigMap], namespaces: [shop, billing]}}]}}
  requests:
  - {do: CREATE Secret billing/token, want: applies}
task:
  goal: Narrow the rule to Secrets in `shop` and ConfigMaps in `billing`.
  hints: [One entry cannot pair values. Write two entries under `any`.]
  requests:
  - {do: CREATE Secret shop/token, want: applies}
  - {do: CREATE ConfigMap billing/rates, want: applies}
  - {do: CREATE Secret billing/token, want: spared}
  - {do: CREATE ConfigMap shop/settings, want: spared}
  - {do: UPDATE Secret shop/api-key, want: applies}
  - {do: UPDATE ConfigMap billing/limits, want: applies}
  solution: {match: {any: [{resources: {kinds: [Secret], namespaces: [shop]}}, {resources: {kinds: [ConfigMap], namespaces: [billing]}}]}}
differences:
- id: or-within-lists
  ideas: [entries/selector, selectors/negative]
  guides: Fields are ANDed, and everything in a list is ORed.
  kyverno: "Not in a selector: its labels and its list of expressions are ANDed."
  safe: For one label with several values, write one expression with `In`. For different labels, write two entries.
  scenario:
    policy: {match: {any: [{resources: {kinds: [Service], selector: {matchExpressions: [{key: tier, operator: In, values: [edge]}, {key: env, operator: In, values: [prod]}]}}}]}}
    requests: [{do: CREATE Service shop/web, labels: {tier: edge}, want: not-matched}, {do: CREATE Service shop/api, labels: {tier: edge, env: prod}, want: applies}]
- id: kinds-mandatory
  guides: "`kinds` is mandatory."
  kyverno: In `match` it is. In `exclude` it can be left out, and the entry then holds for every kind.
  safe: Write `kinds` in every `match` entry. Expect to see `exclude` entries without it.
  scenario:
    policy: {match: {any: [{resources: {kinds: [Secret]}}]}, exclude: {any: [{resources: {namespaces: [sandbox]}}]}}
    requests: [{do: CREATE Secret sandbox/token, want: excluded}]
questions:
- id: entry-cross-product
  ask: Which request does this select?
  show: true
  answer: An Ingress named `api` in `shop`.
  wrong: [A Service named `api` in `billing`., A Secret named `web` in `shop`., A Service named `cart` in `shop`.]
  why: Kind, name and namespace must all hold, and any value of each list will do. The lists are not paired by position.
  scenario:
    policy: {match: {any: [{resources: {kinds: [Ingress, Service], names: [web, api], namespaces: [shop]}}]}}
    requests:
    - {do: CREATE Ingress shop/api, want: applies}
    - {do: CREATE Service billing/api, want: not-matched}
    - {do: CREATE Secret shop/web, want: not-matched}
    - {do: CREATE Service shop/cart, want: not-matched}
- id: two-expressions
  difference: or-within-lists
  accordingTo: kyverno
  ask: "A Service has the one label `tier: edge`. Does this select it?"
  show: true
  answer: No. Every one of the expressions must hold.
  wrong: [Yes. The items of a list are ORed., Yes. An absent label is ignored., No. A selector takes only one expression.]
  why: A selector is Kubernetes' own, and ANDs its requirements. Only the `values` of one expression are alternatives.
- id: mandatory-field
  difference: kinds-mandatory
  accordingTo: guides
  ask: Which field must the `resources` of a `match` entry have?
  answer: "`kinds`"
  wrong: ["`namespaces`", "`operations`", "`names`"]
  why: Guides and Kyverno agree about `match`. Guides often state it for `exclude` too, where Kyverno does not ask for it.
  scenario:
    policy: {match: {any: [{resources: {namespaces: [shop], names: [web], operations: [CREATE]}}]}}
    requests: [{do: CREATE Service shop/web, want: invalid-policy}]
