title: No variables in `match`
competency: selection
summary: "`{{ variables }}` in `match` or `exclude` get the policy refused. Match the kind, and make the comparison in a precondition."
text: |
  `match` and `exclude` are fixed text. Kyverno reads them to register its webhooks, and to pick the
  rules for a request before it loads any data. A `{{ variable }}` in either gets the policy refused.

  When the selection depends on the request, or on a ConfigMap, do it in two steps. Let `match` select
  everything that might be concerned, and let a precondition make the comparison. Variables work there.
scenario:
  policy: {match: {any: [{resources: {kinds: [Secret], names: ["{{ request.namespace }}-admin"]}}]}}
  requests:
  - {do: CREATE Secret shop/shop-admin, want: invalid-policy}
task:
  goal: Make the rule apply only to a Secret that is named after its own namespace, followed by `-admin`.
  hints:
  - Remove `names`, and add `preconditions` beside `match`.
  - "Under `preconditions`, write `all: [{key: \"{{ request.name }}\", operator: Equals, value: \"{{ request.namespace }}-admin\"}]`."
  requests:
  - {do: CREATE Secret shop/shop-admin, want: applies}
  - {do: UPDATE Secret billing/billing-admin, want: applies}
  - {do: CREATE Secret billing/shop-admin, want: spared}
  - {do: CREATE ConfigMap shop/shop-admin, want: spared}
  solution:
    match: {any: [{resources: {kinds: [Secret]}}]}
    preconditions: {all: [{key: "{{ request.name }}", operator: Equals, value: "{{ request.namespace }}-admin"}]}
questions:
- id: variable-in-exclude
  ask: What happens with this policy?
  show: true
  answer: It is refused when it is applied.
  wrong: [The variable is filled in for each request., "The braces are taken as text, so nothing is excluded.", Each request gets an error.]
  why: Variables are refused in `exclude` just as in `match`. A precondition can make the same comparison.
  scenario:
    policy: {match: {any: [{resources: {kinds: [Secret]}}]}, exclude: {any: [{resources: {names: ["{{ request.namespace }}"]}}]}}
    requests: [{do: CREATE Secret shop/shop, want: invalid-policy}]
- id: list-in-a-config-map
  ask: The namespaces to spare are listed in a ConfigMap, which a `context` entry loads. Where can the rule use that list?
  answer: In the `value` of one of its `preconditions`.
  wrong: [In `namespaces` under `exclude`., In a `namespaceSelector` under `exclude`., In `namespaces` under `match`.]
  why: Context is loaded only after `match` and `exclude` have selected the request.
  scenario:
    policy:
      match: {any: [{resources: {kinds: [Secret]}}]}
      context: [{name: spared, configMap: {name: spared, namespace: platform}}]
      preconditions: {all: [{key: "{{ request.namespace }}", operator: AnyNotIn, value: "{{ split(spared.data.namespaces, ',') }}"}]}
    cluster: |
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: spared, namespace: platform}
      data:
        namespaces: sandbox,demo
    requests: [{do: CREATE Secret sandbox/token, want: skipped}, {do: CREATE Secret shop/token, want: applies}]
