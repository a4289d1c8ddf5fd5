title: Deny rules
competency: validation
summary: A pattern says what is good, and `deny` says what is bad, so true conditions mean `fail`. It can test the requester and the old object, and unlike a pattern it runs on DELETE.
text: |
  A pattern describes a good object. `validate.deny` is the other way round: when its `conditions` are
  true, the result is `fail`, and when they are false, `pass`. `deny: {}` has no conditions, and fails all that the rule
  selects. As with a pattern, only `Enforce` blocks.

  A condition has a `key`, an `operator` such as `Equals`, `NotEquals` or
  `GreaterThan`, and a `value`. Under `any`, one true condition refuses the request. Under `all`, it takes every one.

  A pattern always tests the new object. With variables in `{{ }}`, a condition can test any part of the request. It can ask who sent it, or
  compare `request.object` with `request.oldObject`, which an UPDATE has. A missing key is an `error`, so give a default:
  `{{ request.object.metadata.labels.team || '' }}`.

  Unlike a pattern, it also runs on DELETE, against the object that is going. List the `operations` that you mean, or
  a bad object cannot be removed. To compare old and new, list only `UPDATE`: if the old object would fail as a CREATE, Kyverno lets
  the update through.

  `message` may hold variables too, and so can tell the requester which value was wrong.
scenario:
  common: {name: keep-the-team, rule: team-is-fixed, match: {any: [{resources: {kinds: [ConfigMap], operations: [UPDATE]}}]}}
  policy:
    validate:
      failureAction: Enforce
      message: The team may not change.
      deny:
        conditions:
          all: [{key: "{{ request.object.metadata.labels.team || '' }}", operator: Equals, value: "{{ request.oldObject.metadata.labels.team || '' }}"}]
  requests:
  - {do: UPDATE ConfigMap shop/settings, labels: {team: billing}, oldLabels: {team: search}, want: pass allowed}
predict:
  ask: What happens to this update?
  answer: The condition is false, so the update goes through.
  wrong: ["The condition is false, so the update is denied.", "The condition is true, so the update is denied.", "The condition is false, so the rule is skipped."]
task:
  goal: Deny an update of a ConfigMap that changes, adds or removes the label `team`, and no other. If there was a team, the message must name it.
  hints: [A condition of `deny` describes the bad case., "Put `{{ request.oldObject.metadata.labels.team || '' }}` into the message."]
  requests:
  - {do: UPDATE ConfigMap shop/settings, labels: {team: billing}, oldLabels: {team: search}, want: denied, says: search}
  - {do: UPDATE ConfigMap shop/rates, labels: {team: search, env: prod}, oldLabels: {team: search}, want: allowed}
  - {do: UPDATE ConfigMap shop/flags, labels: {env: prod}, oldLabels: {team: payments}, want: denied, says: payments}
  - {do: UPDATE ConfigMap shop/limits, labels: {team: search}, oldLabels: {env: prod}, want: denied}
  - {do: UPDATE ConfigMap shop/notes, labels: {env: prod}, oldLabels: {env: dev}, want: allowed}
  solution:
    validate:
      failureAction: Enforce
      message: "The team must stay '{{ request.oldObject.metadata.labels.team || '' }}'."
      deny:
        conditions:
          all: [{key: "{{ request.object.metadata.labels.team || '' }}", operator: NotEquals, value: "{{ request.oldObject.metadata.labels.team || '' }}"}]
questions:
- id: false-deny
  ask: A rule applies, and the conditions of its `deny` are false. What is its result?
  answer: "`pass`"
  wrong: ["`skip`", "`fail`", "`warn`"]
  why: The body ran, and found nothing to refuse. The same conditions under `preconditions` would give `skip`.
  scenario:
    policy: {name: no-node-ports, rule: service-type, match: {any: [{resources: {kinds: [Service]}}]}, validate: {deny: {conditions: {any: [{key: "{{ request.object.spec.type }}", operator: Equals, value: NodePort}]}}}}
    requests: [{do: CREATE Service shop/web, type: ClusterIP, want: pass}]
- id: deny-under-audit
  ask: This rule has no `failureAction`, and nor has its policy. Someone creates a Secret. What happens?
  show: true
  answer: It is created, and the rule's result is `fail`.
  wrong: ["It is refused, since a `deny` always blocks a request.", "It is created, since `deny` has no condition to meet.", "It is created, and the rule is skipped."]
  why: An empty `deny` fails all that it selects. But it is a validation like any other, and the default action is `Audit`.
  scenario:
    common: {name: no-secrets, rule: deny-request}
    policy: {match: {any: [{resources: {kinds: [Secret]}}]}, validate: {deny: {}}}
    requests: [{do: CREATE Secret shop/token, want: fail allowed}]
- id: deny-blocks-cleanup-result
  ask: A `NodePort` Service is older than this rule. Its owner tries to delete it. What happens?
  show: true
  answer: The deletion is denied, since the condition is true of it.
  wrong: ["It is deleted, since a rule gives no result on DELETE.", "It is deleted, since old violations are allowed.", "The rule errs, since there is no `request.object`."]
  why: A validate rule without `operations` gets DELETE too, and there `request.object` is the old object. Old violations are spared only on UPDATE.
  scenario:
    common: {name: no-node-ports, rule: service-type}
    policy: {match: {any: [{resources: {kinds: [Service]}}]}, validate: {failureAction: Enforce, deny: {conditions: {any: [{key: "{{ request.object.spec.type }}", operator: Equals, value: NodePort}]}}}}
    requests: [{do: DELETE Service shop/web, type: NodePort, want: fail denied}]
- id: needs-deny
  ask: Which of these can a `deny` do, but no pattern?
  answer: Stop a labelled Secret from being deleted.
  wrong: [Forbid a field from being set at all., Require one container of several to be a proxy., Keep a number between two bounds.]
  why: A pattern gives no result on DELETE. The others are `X()`, `^()` and a range.
  scenario:
    policy:
      name: keep-secrets
      rule: no-deleting
      match: {any: [{resources: {kinds: [Secret], operations: [DELETE]}}]}
      validate: {failureAction: Enforce, deny: {conditions: {any: [{key: "{{ request.oldObject.metadata.labels.keep || '' }}", operator: Equals, value: forever}]}}}
    requests: [{do: DELETE Secret shop/token, labels: {keep: forever}, want: denied}, {do: DELETE Secret shop/scratch, want: allowed}]
