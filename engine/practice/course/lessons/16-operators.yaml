title: Operators
competency: preconditions
summary: Read key, operator, value. `AnyIn`, `AllIn`, `AnyNotIn` and `AllNotIn` ask about the key's items. Wildcards go in `value`. Quote quantities.
text: |
  A condition reads from left to right: key, operator, value. The set operators ask about the items of
  the key, so swapping the two sides asks another question. With `Equals`, a wildcard works in `value`
  and not in `key`.

  Comparisons understand numbers, quantities such as `512Mi` and durations such as `2h`, and Kyverno
  guesses which you mean. Beside a bare number, `500m` is taken as 500 minutes, which is far more
  than `1`. Beside the string `"1"` it is half a CPU. Quote quantities.
table:
- [Operator, True when]
- ["`Equals`, `NotEquals`", "The key is, or is not, the value"]
- ["`AnyIn`", Some item of the key is in the value]
- ["`AllIn`", Every item of the key is in the value]
- ["`AnyNotIn`", Some item of the key is not in the value]
- ["`AllNotIn`", No item of the key is in the value]
- ["`GreaterThan`, `LessThan`", "The key is beyond the value. Add `OrEquals` to include it"]
scenario:
  policy:
    match: {any: [{resources: {kinds: [Deployment]}}]}
    preconditions: {all: [{key: "{{ request.object.spec.template.spec.containers[0].resources.requests.cpu || '0' }}", operator: GreaterThan, value: 1}]}
  requests:
  - {do: CREATE Deployment shop/web, cpu: 500m, want: applies}
task:
  goal: Make the rule apply only to a Deployment whose container asks for more than one CPU.
  hints: ["Put quotes around the `1`."]
  requests:
  - {do: CREATE Deployment shop/web, cpu: 500m, want: skipped}
  - {do: CREATE Deployment shop/search, cpu: 1500m, want: applies}
  - {do: UPDATE Deployment shop/batch, cpu: 2, want: applies}
  - {do: CREATE Deployment shop/api, cpu: 1, want: skipped}
  - {do: CREATE StatefulSet shop/db, cpu: 2, want: spared}
  solution:
    match: {any: [{resources: {kinds: [Deployment]}}]}
    preconditions: {all: [{key: "{{ request.object.spec.template.spec.containers[0].resources.requests.cpu || '0' }}", operator: GreaterThan, value: "1"}]}
questions:
- id: none-of-the-groups
  swap: true
  ask: The key is the requester's groups, and the value is `[sre, auditors]`. Which operator is true only for someone in neither group?
  answer: "`AllNotIn`"
  wrong: ["`AnyNotIn`", "`NotEquals`", "`AllIn`"]
  why: Every one of the groups must be outside the list. `AnyNotIn` is true for nearly everyone, since `system:authenticated` is outside it.
  scenario:
    policy: {background: false, match: {any: [{resources: {kinds: [Secret]}}]}, preconditions: {all: [{key: "{{ request.userInfo.groups }}", operator: AllNotIn, value: [sre, auditors]}]}}
    requests: [{do: CREATE Secret shop/token, by: bruno, groups: [developers], want: applies}, {do: CREATE Secret shop/token, by: dana, groups: [sre], want: skipped}]
- id: boundary
  ask: A Deployment has three replicas. What does this rule do with it?
  show: true
  answer: It is skipped.
  wrong: [It applies., It does not match., It gives an error.]
  why: Three is not greater than three. `GreaterThanOrEquals` includes the boundary.
  scenario:
    policy: {match: {any: [{resources: {kinds: [Deployment]}}]}, preconditions: {all: [{key: "{{ request.object.spec.replicas }}", operator: GreaterThan, value: 3}]}}
    requests: [{do: CREATE Deployment shop/web, replicas: 3, want: skipped}]
- id: wildcard-side
  ask: A Secret is created in `team-a`. Why is this rule skipped?
  show: true
  answer: With `Equals`, only `value` can hold a wildcard.
  wrong: [Preconditions have no wildcards at all., Only `key` can hold a variable., "`request.namespace` is empty on CREATE."]
  why: The key is taken as the literal text `team-*`. Swap the two sides and the condition holds.
  scenario:
    policy: {match: {any: [{resources: {kinds: [Secret]}}]}, preconditions: {all: [{key: "team-*", operator: Equals, value: "{{ request.namespace }}"}]}}
    requests: [{do: CREATE Secret team-a/token, want: skipped}]
- id: label-is-text
  ask: "A Service is labelled `priority: \"2\"`. What does this rule do with it?"
  show: true
  answer: It is skipped.
  wrong: [It applies., It gives an error., It does not match.]
  why: A label is text, and with `Equals` the key `"2"` is not the number `2`. Quote the value.
  scenario:
    policy: {match: {any: [{resources: {kinds: [Service]}}]}, preconditions: {all: [{key: "{{ request.object.metadata.labels.priority || '' }}", operator: Equals, value: 2}]}}
    requests: [{do: CREATE Service shop/web, labels: {priority: "2"}, want: skipped}]
