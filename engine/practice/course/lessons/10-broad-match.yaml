title: Match broadly, exclude narrowly
competency: selection
summary: A list of namespaces in `match` misses the next one. For a guardrail, match the kind everywhere and exclude the few by exact name.
text: |
  There are two ways to cover “our namespaces”: list them in `match`, or match everywhere and list the
  others in `exclude`. Today they select the same requests. They part on the day that someone creates
  a namespace.

  With the list in `match`, the new namespace is unprotected, and nothing tells you. With the list in
  `exclude`, it is protected from its first request, and if that is wrong, somebody asks.

  So match a guardrail broadly, and keep each exclusion exact. A wildcard in an exclusion is open to
  anyone who can choose a name.
scenario:
  policy: {match: {any: [{resources: {kinds: [Deployment], namespaces: [shop, billing, search]}}]}}
  requests:
  - {do: CREATE Deployment checkout/web, want: not-matched}
task:
  goal: Cover Deployments, and no other kind, in every namespace, present and future, except `sandbox`.
  hints: [Remove `namespaces` from `match`., "Add an `exclude` block beside `match`, with one entry that names `sandbox`."]
  requests:
  - {do: CREATE Deployment checkout/web, want: applies}
  - {do: UPDATE Deployment shop/web, want: applies}
  - {do: CREATE Deployment sandbox/web, want: spared}
  - {do: CREATE Deployment sandbox-payments/web, want: applies}
  - {do: UPDATE Deployment sandbox/api, want: spared}
  - {do: CREATE Service shop/web, want: spared}
  solution: {match: {any: [{resources: {kinds: [Deployment]}}]}, exclude: {any: [{resources: {namespaces: [sandbox]}}]}}
questions:
- id: future-namespaces
  ask: A rule must cover every namespace but `monitoring`, including those created next year. Which design does that?
  answer: Match the kind everywhere, and exclude `monitoring`.
  wrong: [List today's other namespaces in `match`., Put a `Policy` in each of today's namespaces., Match namespaces that carry an opt-in label.]
  why: Only a broad match covers a namespace that nobody has prepared. The other three each need somebody to remember.
  scenario:
    policy: {match: {any: [{resources: {kinds: [Deployment]}}]}, exclude: {any: [{resources: {namespaces: [monitoring]}}]}}
    requests: [{do: CREATE Deployment brand-new/web, want: applies}, {do: CREATE Deployment monitoring/agent, want: excluded}]
- id: opt-out-label
  ask: What is the weakness of this exclusion?
  show: true
  answer: Anyone who writes a Service can add the label.
  wrong: [Selectors are ignored inside `exclude`., It spares a whole namespace when one Service has the label., It stops working when the Service is updated.]
  why: The exclusion works as written, and its key is in the hands of the people that the rule is meant to bind.
  scenario:
    policy: {match: {any: [{resources: {kinds: [Service]}}]}, exclude: {any: [{resources: {selector: {matchLabels: {skip-checks: "true"}}}}]}}
    requests: [{do: UPDATE Service shop/web, labels: {skip-checks: "true"}, want: excluded}, {do: CREATE Service shop/api, want: applies}]
