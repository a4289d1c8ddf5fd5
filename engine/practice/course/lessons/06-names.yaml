title: Names, namespaces and wildcards
competency: selection
summary: In `names` and `namespaces`, `*` is any run of characters and `?` is exactly one. No regular expressions and no `!`. A `Policy` reaches only its own namespace.
text: |
  `names` and `namespaces` take exact values or patterns. `*` stands for any run of characters, even
  none, and `?` for exactly one. A pattern must cover the whole name.

  Nothing else is special. These are not regular expressions, so a dot is a dot, and `!shop` is
  not “all but `shop`”. To leave something out, use `exclude`. Quote a pattern that starts with `*`,
  or YAML will read it as an alias.

  A `ClusterPolicy` can reach every namespace, and cluster-scoped objects too. A `Policy` reaches only
  the namespace that it is in.
scenario:
  policy: {match: {any: [{resources: {kinds: [Service], namespaces: ["team-.*"]}}]}}
  requests:
  - {do: CREATE Service team-search/api, want: not-matched}
task:
  goal: Make the rule apply to Services, and only those, in every namespace whose name starts with `team-`.
  hints: [The dot is taken literally. Remove it.]
  requests:
  - {do: CREATE Service team-search/api, want: applies}
  - {do: UPDATE Service team-a/web, want: applies}
  - {do: CREATE Service teamwork/web, want: spared}
  - {do: CREATE Service old-team-a/web, want: spared}
  - {do: CREATE Secret team-a/token, want: spared}
  solution: {match: {any: [{resources: {kinds: [Service], namespaces: ["team-*"]}}]}}
questions:
- id: question-mark
  ask: Which name does this select?
  show: true
  answer: "`db-1`"
  wrong: ["`db-10`", "`db`", "`my-db-1`"]
  why: "`?` is exactly one character, and the pattern must cover the name from its start to its end."
  scenario:
    policy: {match: {any: [{resources: {kinds: [Secret], names: ["db-?"]}}]}}
    requests:
    - {do: CREATE Secret shop/db-1, want: applies}
    - {do: CREATE Secret shop/db-10, want: not-matched}
    - {do: CREATE Secret shop/db, want: not-matched}
    - {do: CREATE Secret shop/my-db-1, want: not-matched}
- id: namespaced-policy-reach
  ask: A `Policy` in the namespace `shop` matches the kind `Secret`, with no other field. Which Secrets does it select?
  answer: Those in `shop`, whoever sends them.
  wrong: [Those in every namespace., Those that `shop`'s accounts send., "None, until `namespaces` is set."]
  why: A `Policy` is limited to its own namespace before `match` is read. Only a `ClusterPolicy` reaches further.
  scenario:
    policy: {namespace: shop, match: {any: [{resources: {kinds: [Secret]}}]}}
    requests: [{do: CREATE Secret shop/token, want: applies}, {do: CREATE Secret billing/token, by: shop/deployer, want: not-matched}]
- id: no-negation
  ask: Which Secrets does this select?
  show: true
  answer: None of them at all.
  wrong: [Those outside `sandbox`., Those in `sandbox`., All of them.]
  why: "`!` means nothing in `namespaces`, and no namespace is named `!sandbox`. Match every Secret and exclude the namespace."
  scenario:
    policy: {match: {any: [{resources: {kinds: [Secret], namespaces: ["!sandbox"]}}]}}
    requests: [{do: CREATE Secret shop/token, want: not-matched}, {do: CREATE Secret sandbox/token, want: not-matched}]
- id: star-and-no-namespace
  ask: A ClusterRole, which has no namespace, is created. What does this rule do with it?
  show: true
  answer: It applies.
  wrong: [It does not match., It gives an error., "Nothing, since the policy is refused."]
  why: A cluster-scoped object has an empty namespace, and `*` also stands for no characters. `?*` asks for at least one.
  scenario:
    policy: {match: {any: [{resources: {kinds: [ClusterRole, Role], namespaces: ["*"]}}]}}
    requests: [{do: CREATE ClusterRole auditor, want: applies}]
