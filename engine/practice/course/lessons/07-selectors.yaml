title: "`selector`, `namespaceSelector` and annotations"
competency: selection
summary: "`selector` reads the object's labels, `namespaceSelector` its namespace's, `annotations` the object's annotations. `NotIn` also holds when the label is absent."
text: |
  Three fields select by metadata, and each reads a different place. `selector` reads the labels of
  the object. `namespaceSelector` reads the labels of the namespace that the object is in.
  `annotations` reads the object's annotations. In `matchLabels` and `annotations`, wildcards work.

  Whoever writes an object also writes its labels. On an update the selector reads the new object,
  so removing the label takes it out of the rule's reach. For a guardrail, prefer a label on the
  namespace, which tenants usually cannot change.

  A Namespace object is the special case: select it by its labels with `selector`.
  `namespaceSelector` does not match it.
scenario:
  policy: {match: {any: [{resources: {kinds: [Service], selector: {matchLabels: {env: prod}}}}]}}
  requests:
  - {do: CREATE Service shop/web, namespaceLabels: {env: prod}, want: not-matched}
task:
  goal: "Make the rule apply to every Service in a namespace labelled `env: prod`, whatever the Service's own labels say, and to nothing else."
  hints: [The label is right. It is being looked for on the wrong object.]
  requests:
  - {do: CREATE Service shop/web, namespaceLabels: {env: prod}, want: applies}
  - {do: UPDATE Service billing/api, labels: {env: dev}, namespaceLabels: {env: prod}, want: applies}
  - {do: CREATE Service sandbox/web, labels: {env: prod}, namespaceLabels: {env: dev}, want: spared}
  - {do: CREATE Secret shop/token, namespaceLabels: {env: prod}, want: spared}
  solution: {match: {any: [{resources: {kinds: [Service], namespaceSelector: {matchLabels: {env: prod}}}}]}}
questions:
- id: not-in-absent
  ask: A Service has no labels at all. What does this rule do with it?
  show: true
  answer: It applies, and its body runs.
  wrong: [It does not match., It gives an error., It is skipped.]
  why: "`NotIn` holds when the label has another value, and also when it is absent. Add an `Exists` expression to require it."
  scenario:
    policy: {match: {any: [{resources: {kinds: [Service], selector: {matchExpressions: [{key: env, operator: NotIn, values: [dev]}]}}}]}}
    requests: [{do: CREATE Service shop/web, want: applies}]
- id: label-removed
  ask: "An update removes the label `locked: \"true\"` from a ConfigMap. Does this rule apply to that update?"
  show: true
  answer: No. The selector reads only the new object.
  wrong: [Yes. The selector reads the old object., Yes. Either of the two objects may match., No. Selectors are read only on CREATE.]
  why: The update escapes by removing the label. To hold on to it, test `request.oldObject` in a precondition.
  scenario:
    policy: {body: restrict-access, match: {any: [{resources: {kinds: [ConfigMap], selector: {matchLabels: {locked: "true"}}}}]}}
    requests: [{do: UPDATE ConfigMap shop/settings, labels: {app: web}, oldLabels: {app: web, locked: "true"}, want: not-matched}]
- id: select-a-namespace
  swap: true
  ask: "A rule on the kind `Namespace` should apply to new namespaces labelled `env: prod`. Which field does that?"
  answer: "`selector`"
  wrong: ["`namespaceSelector`", "`objectSelector`", "`labelSelector`"]
  why: Here the Namespace is the object, so its labels are the object's labels. `namespaceSelector` does not match a Namespace, and a `ClusterPolicy` has neither of the other two.
  scenario:
    policy: {body: add-quota, match: {any: [{resources: {kinds: [Namespace], selector: {matchLabels: {env: prod}}}}]}}
    requests: [{do: CREATE Namespace shop, labels: {env: prod}, want: applies}, {do: CREATE Namespace sandbox, want: not-matched}]
