title: Variables in a rule
competency: variables
summary: "`{{ }}` reads the request. A missing key is an error unless `||` gives a default. Put a key with `.`, `-` or `/` in double quotes. `\\{{` is plain text."
text: |
  Kyverno replaces each `{{ expression }}` in a condition, a pattern, a patch or a `message` with its value.
  A variable that is the whole string keeps its type, so it can be a number or a list.

  A key with a dot, a hyphen or a slash needs double quotes: `labels."example.com/team"`. Without them, a hyphen
  or a slash gets the policy refused, and a dot is read as one more step.

  A missing key is an error. `|| 'none'` gives a default, which also hides a misspelt path. In YAML's own double
  quotes, the two together are `"{{ request.object.metadata.labels.\"cost-centre\" || 'none' }}"`.

  A variable that Kyverno does not know gets the policy refused. If the braces are meant for another program, put
  a backslash before them: `'\{{ instance }}'`.

  A scan has no requester, so a policy that reads one needs `background: false`.
table:
- [Variable, Holds]
- ["`request.object`, `request.oldObject`", "The object as it will be, and as it was"]
- ["`request.name`, `request.namespace`, `request.operation`", What is asked for]
- ["`request.userInfo.username`, `request.userInfo.groups`", "Who asks, such as `dana` or `system:serviceaccount:ci:deployer`"]
- ["`serviceAccountNamespace`, `serviceAccountName`", "`ci` and `deployer`, if a ServiceAccount asks"]
scenario:
  common: {name: record-creator, rule: annotate, background: false, match: {any: [{resources: {kinds: [Secret], operations: [CREATE]}}]}}
  policy: {mutate: {patchStrategicMerge: {metadata: {annotations: {created-by: "{{ serviceAccountName }}"}}}}}
  requests:
  - {do: CREATE Secret shop/token, by: dana, want: allowed, has: {'metadata.annotations."created-by"': ""}}
predict:
  ask: What does the Secret's annotation `created-by` hold afterwards?
  answer: An empty string.
  wrong: ["`dana`", "`default`", "Nothing: the rule ends in an error."]
task:
  goal: Make `created-by` hold the whole username of whoever creates a Secret, be that a person or a ServiceAccount.
  hints: ["`serviceAccountName` is empty for a person.", "Every requester has a `request.userInfo.username`."]
  requests:
  - {do: CREATE Secret shop/token, by: dana, has: {'metadata.annotations."created-by"': dana}, must: "Must get the annotation `created-by: dana`."}
  - do: CREATE Secret billing/key
    by: ci/deployer
    has: {'metadata.annotations."created-by"': "system:serviceaccount:ci:deployer"}
    must: "Must get the annotation `created-by: system:serviceaccount:ci:deployer`."
  solution: {mutate: {patchStrategicMerge: {metadata: {annotations: {created-by: "{{ request.userInfo.username }}"}}}}}
questions:
- id: hyphen-in-a-key
  ask: "A Service labelled `cost-centre: retail` is created. What happens?"
  show: true
  answer: "Nothing: the policy was refused."
  wrong: [The rule denies the request., "The default is used, so the rule passes.", The rule ends in an error for this request.]
  why: "`cost-centre` is not valid JMESPath, and Kyverno checks the syntax when the policy is applied. Write `labels.\"cost-centre\"`."
  scenario:
    common: {name: closed-accounts, rule: no-retail, match: {any: [{resources: {kinds: [Service], operations: [CREATE]}}]}}
    policy: {validate: {failureAction: Enforce, deny: {conditions: {all: [{key: "{{ request.object.metadata.labels.cost-centre || '' }}", operator: Equals, value: retail}]}}}}
    requests: [{do: CREATE Service shop/web, labels: {cost-centre: retail}, want: invalid-policy}]
- id: missing-key-in-a-message
  ask: A Service with no labels is created. What is the result of this rule?
  show: true
  answer: "`fail`, and the requester does not get this message."
  wrong: ["`error`, since the variable cannot be resolved.", "`fail`, with the braces left in the message.", "`skip`, since the label is not there."]
  why: The message is filled in after the pattern has failed. A missing key there costs the message, and does not change the result.
  scenario:
    common: {name: require-owner, rule: check-owner, match: {any: [{resources: {kinds: [Service]}}]}}
    policy: {validate: {failureAction: Enforce, message: "{{ request.object.metadata.labels.app }} needs an owner.", pattern: {metadata: {labels: {owner: "?*"}}}}}
    requests: [{do: CREATE Service shop/web, want: fail denied, says: variables substitution error}]
- id: escaped-braces
  ask: A Service is created in `shop`. What does its annotation `summary` hold afterwards?
  show: true
  answer: "`{{ instance }} is down in shop`"
  wrong: ["`\\{{ instance }} is down in shop`", "`{{ instance }} is down in {{ request.namespace }}`", "`is down in shop`"]
  why: The backslash keeps one pair of braces from Kyverno, and is removed. The other variable is filled in as usual.
  scenario:
    common: {name: alert-text, rule: annotate, match: {any: [{resources: {kinds: [Service]}}]}}
    policy: {mutate: {patchStrategicMerge: {metadata: {annotations: {summary: '\{{ instance }} is down in {{ request.namespace }}'}}}}}
    requests: [{do: CREATE Service shop/web, has: {metadata.annotations.summary: "{{ instance }} is down in shop"}}]
- id: requester-in-a-message
  ask: A rule's `message` holds `{{ request.userInfo.username }}`. What else does the policy need?
  answer: "`background: false`"
  wrong: ["`subjects` in its `match`", A `context` entry for the user, "`failureAction: Enforce`"]
  why: Background scans are on by default, and have no requester. Kyverno refuses a policy that reads one until they are turned off, even if only a message does.
  scenario:
    policy:
      name: require-owner
      rule: check-owner
      match: {any: [{resources: {kinds: [Service]}}]}
      validate: {failureAction: Enforce, message: "{{ request.userInfo.username }} must set an owner.", pattern: {metadata: {labels: {owner: "?*"}}}}
    requests: [{do: CREATE Service shop/web, want: invalid-policy}]
