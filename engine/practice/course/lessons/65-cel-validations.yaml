title: Validations in CEL
competency: cel
larger: true
summary: Every validation must be true for a request to get in, so a `deny` condition is turned around. An absent field is an error, which `has()` or `.?` with `orValue` avoids.
text: |
  In a `ValidatingPolicy`, a list of `validations` takes the place of `pattern`, `deny` and `foreach`. Each has an
  `expression`, and may have a `message`. An expression says what is allowed, as a pattern does, and every one must be true.
  A `deny` says the opposite, so its condition has to be turned around.

  The object is `object`, with no `request.` and no braces. Text has no wildcards: use `startsWith`, `endsWith` or `matches`.

  Reading an absent field is an error, which denies the request as a failure does. `has(object.spec.replicas)` tests
  the last step of a path only. After `.?`, every further step may be absent, and `orValue` gives the default:
  `object.metadata.?labels.tier.orValue('')`. A key that is not one word goes in brackets: `.?labels[?'example.com/team']`.

  Over a list, `all` asks about every item and `exists` about at least one. On an empty list, `all` is true and `exists` is false.
table:
- [In a ClusterPolicy, In CEL]
- ["`replicas: \"<=5\"`", "`object.spec.replicas <= 5`"]
- ["`=(hostPID): false`", "`!object.spec.?hostPID.orValue(false)`"]
- ["`X(nodeName): \"null\"`", "`!has(object.spec.nodeName)`"]
- ["A list in a pattern, or `foreach`", "`object.spec.containers.all(c, …)`"]
- ["`^(containers)`", "`object.spec.containers.exists(c, …)`"]
- ["`anyPattern`", "`||` in one expression"]
before:
  common: {match: {any: [{resources: {kinds: [Service], operations: [CREATE]}}]}}
  validate: {failureAction: Enforce, message: The tier legacy is closed., deny: {conditions: {all: [{key: "{{ request.object.metadata.labels.tier || '' }}", operator: Equals, value: legacy}]}}}
scenario:
  common:
    name: closed-tier
    matchConstraints: &services {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [services]}]}
  policy: {validations: [{expression: "object.metadata.labels.tier == 'legacy'", message: The tier legacy is closed.}]}
  requests:
  - {do: CREATE Service shop/web, labels: {tier: edge}, want: fail denied}
predict:
  ask: "What does the `ValidatingPolicy` do with this Service?"
  answer: "It denies it: the validation fails."
  wrong: ["It allows it: the validation passes.", "It allows it: the policy is skipped."]
task:
  goal: "Make the `ValidatingPolicy` decide as the `ClusterPolicy` did: deny a new Service labelled `tier: legacy`, and let in every other, with or without labels."
  hints: ["True means allowed, so compare with `!=`.", "Read the label as `object.metadata.?labels.tier.orValue('')`."]
  requests:
  - {do: CREATE Service shop/web, labels: {tier: edge}, want: allowed}
  - {do: CREATE Service shop/soap, labels: {tier: legacy}, want: denied}
  - {do: CREATE Service shop/api, labels: {app: api}, want: allowed}
  - {do: CREATE Service shop/cart, want: allowed}
  solution: {validations: [{expression: "object.metadata.?labels.tier.orValue('') != 'legacy'", message: The tier legacy is closed.}]}
questions:
- id: cel-has
  ask: A Service with no labels at all is created. What is the result of this validation?
  show: true
  answer: "`error`, since `labels` itself is absent."
  wrong: ["`fail`, since `has` is false.", "`pass`, since there is nothing to check.", "`skip`, since the expression has no value at all."]
  why: "`has` tests only the last step, and must read all those before it. Write `has(object.metadata.labels) && has(object.metadata.labels.owner)`."
  scenario:
    common: {matchConstraints: *services}
    policy: {validations: [{expression: has(object.metadata.labels.owner)}]}
    requests: [{do: CREATE Service shop/web, want: error denied}, {do: CREATE Service shop/api, labels: {app: api}, want: fail denied}]
- id: cel-all-of-none
  ask: A Pod has no init containers. What is the result of this validation?
  show: true
  answer: "`pass`, since no item breaks it."
  wrong: ["`fail`, since no item meets it.", "`error`, since the field is absent.", "`skip`, since the list has no items."]
  why: "`orValue([])` gives an empty list, on which `all` is true. A `foreach` over nothing gives no result, and here there is one."
  scenario:
    common: {name: pinned-init-images, matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}]}}
    policy: {validations: [{expression: "object.spec.?initContainers.orValue([]).all(c, c.image.contains('@sha256:'))"}]}
    requests: [{do: CREATE Pod shop/web, want: pass allowed}]
- id: cel-turn-deny-around
  swap: true
  ask: A `deny` has two conditions under `all`. In CEL they are `variables.public` and `variables.plain`. Which validation decides as the `deny` did?
  answer: "`!variables.public || !variables.plain`"
  wrong: ["`!(variables.public || variables.plain)`", "`variables.public && variables.plain`", "`variables.public || variables.plain`"]
  why: The request is allowed unless both hold, so one that is false is enough. Turning `all` around gives `||`, and turning `any` around gives `&&`.
  scenario:
    policy:
      name: no-plain-http
      matchConstraints: *services
      variables: [{name: public, expression: "object.spec.type == 'LoadBalancer'"}, {name: plain, expression: "object.spec.ports.exists(p, p.port == 80)"}]
      validations: [{expression: "!variables.public || !variables.plain"}]
    requests:
    - {do: CREATE Service shop/web, type: LoadBalancer, about: with the port 80, want: denied}
    - {do: CREATE Service shop/api, type: ClusterIP, about: with the port 80, want: allowed}
- id: cel-first-message
  ask: A request breaks the second and the third of a policy's three `validations`. What is the requester told?
  answer: The message of the second.
  wrong: [The message of the third., The messages of both., A fixed text that counts the failures.]
  why: A policy has one result. Kyverno stops at the first validation that is not true, and gives its message.
  scenario:
    policy:
      name: service-rules
      matchConstraints: *services
      validations:
      - {expression: "object.metadata.name.size() <= 20", message: Shorten the name.}
      - {expression: "object.spec.type != 'NodePort'", message: Use no node ports.}
      - {expression: "object.spec.ports.all(p, p.port != 80)", message: Serve only TLS.}
    requests: [{do: CREATE Service shop/web, type: NodePort, about: with the port 80, want: denied, says: Use no node ports.}]
