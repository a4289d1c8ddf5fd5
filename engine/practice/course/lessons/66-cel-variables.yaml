title: Variables, messages and actions in CEL
competency: cel
larger: true
summary: "`variables` name expressions, `messageExpression` builds a message, and `validationActions` is `Deny`, `Audit` or `Warn`. There is no `oldObject` on CREATE, and no `object` on DELETE."
text: |
  `oldObject` is the object before the request. A CREATE has none, and a DELETE has no `object`, and reading a field
  of the missing one is an error. Select only the operations that you mean, or start with `request.operation == 'CREATE' ||`.
  `oldObject == null` does not work: inside Kyverno, a missing object is empty, and not null.

  `variables` give names to expressions, as `context` did. Read one as `variables.team`. Each is worked out when it is
  first read, and can use those above it.

  A `message` is fixed text, and `{{ }}` means nothing in it. A `messageExpression` is CEL that gives a string:
  `'At most ' + string(variables.limit)`.

  `validationActions` says what follows a failure or an error. `Deny` refuses the request, `Audit` lets it in and reports it,
  and `Warn` shows the requester a warning. Unlike an enforced pattern, `Deny` also refuses an update to an object that was already failing.

  A `ClusterPolicy` can use CEL too, under `validate.cel.expressions`. The rule keeps its `match` and its `failureAction`.
table:
- [In a ClusterPolicy, In a ValidatingPolicy]
- ["`{{ request.oldObject }}`", "`oldObject`"]
- ["`context` with `variable`", "`variables`"]
- ["`context` with `configMap` or `apiCall`", "`resource.Get(…)` or `resource.List(…)`"]
- ["`{{ }}` in `message`", "`messageExpression`"]
- ["`failureAction: Enforce`", "`validationActions: [Deny]`"]
- ["`Audit` with `emitWarning`", "`validationActions: [Audit, Warn]`"]
before:
  match: {any: [{resources: {kinds: [Service], operations: [UPDATE]}}]}
  validate:
    failureAction: Enforce
    message: "The type must stay {{ request.oldObject.spec.type }}."
    deny: {conditions: {all: [{key: "{{ request.object.spec.type }}", operator: NotEquals, value: "{{ request.oldObject.spec.type }}"}]}}
scenario:
  common: {name: fixed-type}
  policy:
    matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [services]}]}
    validations: [{expression: object.spec.type == oldObject.spec.type, message: "The type must stay {{ oldObject.spec.type }}."}]
  requests:
  - {do: CREATE Service shop/web, want: error denied}
predict:
  ask: What does the `ValidatingPolicy` do with this Service?
  answer: "It denies it: the validation ends in an error."
  wrong: ["It allows it: the validation passes.", "It allows it: the policy is skipped.", "It denies it: the validation is false."]
task:
  goal: Let new Services in. Deny an update that changes the type, with a message that names the old one, as in `must stay ClusterIP`.
  hints: [A CREATE has no `oldObject`. Take it out of `operations`., "Replace `message` with `messageExpression: \"'The type must stay ' + oldObject.spec.type\"`."]
  requests:
  - {do: CREATE Service shop/web, want: allowed}
  - {do: UPDATE Service shop/web, type: NodePort, oldContent: {spec: {type: ClusterIP, ports: [{port: 80}]}}, about: that was of the type `ClusterIP`, want: denied, says: must stay ClusterIP}
  - {do: UPDATE Service shop/edge, type: ClusterIP, oldContent: {spec: {type: LoadBalancer, ports: [{port: 80}]}}, about: that was of the type `LoadBalancer`, want: denied, says: must stay LoadBalancer}
  - {do: UPDATE Service shop/api, labels: {tier: edge}, oldLabels: {tier: batch}, want: allowed}
  - {do: UPDATE ConfigMap shop/settings, want: allowed}
  solution:
    matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [UPDATE], resources: [services]}]}
    validations: [{expression: object.spec.type == oldObject.spec.type, messageExpression: "'The type must stay ' + oldObject.spec.type + '.'"}]
questions:
- id: cel-audit-and-warn
  ask: "A `ValidatingPolicy` has `validationActions: [Audit, Warn]`, and a request fails it. What happens?"
  answer: "It gets in with a warning, and is reported as `fail`."
  wrong: ["It gets in with a warning, and is reported as `skip`.", "It is denied, and the requester gets a warning.", "It gets in silently, and only the report has a warning."]
  why: Only `Deny` refuses a request. The result is a `fail` whatever the actions are, and `Warn` also tells the requester.
  scenario:
    policy:
      validationActions: [Audit, Warn]
      matchConstraints: &services {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [services]}]}
    requests: [{do: CREATE Service shop/web, want: allowed warned reported-fail}]
- id: cel-old-violation
  ask: A Service without the label `owner` is older than this policy, which has `Deny`. An update changes another of its labels. What happens?
  show: true
  answer: It is denied.
  wrong: ["It is allowed, with the result `skip`.", "It is allowed, with the result `fail`.", "It is allowed, with a warning."]
  why: A `ClusterPolicy`'s pattern lets an old violation through by default. CEL judges only what its expression says, so to allow this it must look at `oldObject`.
  scenario:
    common: {matchConstraints: *services}
    policy: {validations: [{expression: "'owner' in object.metadata.?labels.orValue({})"}]}
    requests: [{do: UPDATE Service shop/web, labels: {tier: edge}, oldLabels: {tier: batch}, want: fail denied}]
- id: cel-in-a-cluster-policy
  ask: "This `ClusterPolicy` rule is in force. A Service labelled `owner: dana` is deleted. What happens?"
  show: true
  answer: "It is denied, since there is no `object` to read."
  wrong: ["It is allowed, since the Service has the label.", "It is allowed, since the rule does not match.", "It is allowed, since CEL skips a deletion."]
  why: "With no `operations`, a validate rule also gets DELETE. CEL does not put the old object in `object`, as `{{ request.object }}` does, and the error counts as a failure. Add `operations: [CREATE, UPDATE]`."
  scenario:
    policy:
      match: {any: [{resources: {kinds: [Service]}}]}
      validate: {failureAction: Enforce, cel: {expressions: [{expression: "'owner' in object.metadata.?labels.orValue({})"}]}}
    requests: [{do: DELETE Service shop/web, labels: {owner: dana}, want: fail denied}]
- id: cel-unread-variable
  ask: A Service of the type `ClusterIP`, with no labels, is created. What is the result of this policy?
  show: true
  answer: "`pass`, since the variable is never read."
  wrong: ["`error`, since variables are worked out first.", "`fail`, since the team is empty.", "`skip`, since the variable has no value here."]
  why: A variable is worked out when it is first read. The left side of `||` is true, so the missing label does no harm.
  scenario:
    common: {name: public-services, matchConstraints: *services}
    policy:
      variables: [{name: team, expression: object.metadata.labels.team}]
      validations: [{expression: "object.spec.type == 'ClusterIP' || variables.team == 'edge'"}]
    requests: [{do: CREATE Service shop/web, want: pass allowed}]
