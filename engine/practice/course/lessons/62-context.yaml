title: Context and ConfigMaps
competency: variables
summary: A rule's `context` names values of its own. A ConfigMap's are under `NAME.data`, and are all text, so `split` or `parse_json` a list. An absent ConfigMap is an error.
text: |
  `context` gives a rule more variables. Each entry has a `name` and one source, and can use the entries above it.
  It belongs to its rule alone, and is loaded only when an expression needs it.

  A `variable` entry names a `value`, or the result of a `jmesPath`, which is written without braces. Its `default`
  stands in when that finds nothing.

  A `configMap` entry lets you change the data and leave the policy alone. An entry named `teams` has its keys under `teams.data`. Every value is text:
  `a,b` is one string until `split(teams.data.names, ',')` makes it a list. Variables nest, so
  `{{ limits.data."{{ request.namespace }}" }}` looks up the request's namespace.

  `||` covers a missing key. It does not cover a missing ConfigMap, which is an error.

  In these exercises, the cluster text holds the objects that the cluster has.
table:
- [Source, Reads]
- ["`variable`", "A `value`, or a `jmesPath` over the other variables"]
- ["`configMap`", "One ConfigMap, by `name` and `namespace`"]
- ["`apiCall`", "The Kubernetes API, or another service"]
- ["`globalReference`", "What a `GlobalContextEntry` has cached"]
- ["`imageRegistry`", An image's manifest and configuration]
scenario:
  common:
    name: known-teams
    rule: check-team
    match: {any: [{resources: {kinds: [Service], operations: [CREATE]}}]}
    context: [{name: teams, configMap: {name: teams, namespace: platform}}]
  policy: {validate: {failureAction: Enforce, message: Name a known team., deny: {conditions: {all: [{key: "{{ request.object.metadata.labels.team || '' }}", operator: AnyNotIn, value: "{{ teams.data.names }}"}]}}}}
  cluster: &teams |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: teams, namespace: platform}
    data:
      names: search,checkout
  requests:
  - {do: CREATE Service shop/web, labels: {team: search}, want: fail denied}
predict:
  ask: "The ConfigMap holds `names: search,checkout`. What happens to the request?"
  answer: "It is denied: the rule fails."
  wrong: ["It is allowed: the rule passes.", "It is denied: the rule ends in an error."]
task:
  goal: Let a new Service in only if its label `team` is one of the names in the ConfigMap. Leave the ConfigMap as it is.
  hints: ["The value is the one string `search,checkout`, which no team is named.", "Write `{{ split(teams.data.names, ',') }}`."]
  requests:
  - {do: CREATE Service shop/web, labels: {team: search}, want: allowed}
  - {do: CREATE Service shop/cart, labels: {team: checkout}, want: allowed}
  - {do: CREATE Service shop/api, labels: {team: check}, want: denied}
  - {do: CREATE Service shop/admin, want: denied}
  solution: {validate: {failureAction: Enforce, message: Name a known team., deny: {conditions: {all: [{key: "{{ request.object.metadata.labels.team || '' }}", operator: AnyNotIn, value: "{{ split(teams.data.names, ',') }}"}]}}}}
questions:
- id: config-map-path
  swap: true
  ask: The context entry `known` loads the ConfigMap `teams`, which has the key `names`. Which expression reads that key?
  answer: "`known.data.names`"
  wrong: ["`known.names`", "`teams.data.names`", "`context.known.data.names`"]
  why: The variable has the entry's name, not the ConfigMap's. It holds the ConfigMap's `data` and its `metadata`.
  scenario:
    policy:
      name: show-teams
      rule: show
      match: {any: [{resources: {kinds: [Service], operations: [CREATE]}}]}
      context: [{name: known, configMap: {name: teams, namespace: platform}}]
      validate: {message: "The teams are {{ known.data.names }}", deny: {}}
    cluster: *teams
    requests: [{do: CREATE Service shop/web, says: "search,checkout"}]
- id: no-config-map
  ask: The ConfigMap `limits` does not exist. A Deployment with two replicas is created. What happens?
  show: true
  answer: "The rule ends in an error, and the request is denied."
  wrong: ["The limit is 5, and the request is allowed.", "The rule is skipped, and the request is allowed.", "Nothing, since the policy was refused."]
  why: "`||` stands in for a missing key, and here the entry itself cannot be loaded. Kyverno does not look for the ConfigMap when the policy is applied."
  scenario:
    common: {name: replica-limit, rule: check-replicas, match: {any: [{resources: {kinds: [Deployment], operations: [CREATE]}}]}}
    policy:
      context: [{name: limits, configMap: {name: limits, namespace: platform}}]
      validate: {failureAction: Enforce, deny: {conditions: {all: [{key: "{{ request.object.spec.replicas }}", operator: GreaterThan, value: "{{ limits.data.replicas || `5` }}"}]}}}
    requests: [{do: CREATE Deployment shop/web, want: error denied}]
- id: context-is-lazy
  ask: The ConfigMap `teams` does not exist. A Service of the type `ClusterIP` is created. What is the result of this rule?
  show: true
  answer: "`skip`, since the entry is never loaded."
  wrong: ["`error`, since the context is loaded first of all.", "`pass`, since there is nothing to compare with.", "`fail`, since the label cannot equal an empty value."]
  why: An entry is loaded when an expression first names it. The precondition does not, and it is false, so the body never asks.
  scenario:
    common: {name: public-services, rule: check-team, match: {any: [{resources: {kinds: [Service], operations: [CREATE]}}]}}
    policy:
      context: [{name: teams, configMap: {name: teams, namespace: platform}}]
      preconditions: {all: [{key: "{{ request.object.spec.type }}", operator: Equals, value: LoadBalancer}]}
      validate: {failureAction: Enforce, pattern: {metadata: {labels: {team: "{{ teams.data.public }}"}}}}
    requests: [{do: CREATE Service shop/web, want: skip allowed}]
- id: context-of-another-rule
  ask: A policy's first rule has the context entry `wanted`. Its second rule has no `context`, and uses `{{ wanted }}`. What happens?
  answer: The policy is refused.
  wrong: [The second rule gets the value., It gets the value if the first rule matched., The variable is an empty string.]
  why: A context belongs to one rule. To the second rule the name is unknown, so repeat the entry there.
  scenario:
    policy:
      name: env-label
      rules:
      - name: services
        match: {any: [{resources: {kinds: [Service]}}]}
        context: [{name: wanted, variable: {value: prod}}]
        validate: {pattern: {metadata: {labels: {env: "{{ wanted }}"}}}}
      - name: secrets
        match: {any: [{resources: {kinds: [Secret]}}]}
        validate: {pattern: {metadata: {labels: {env: "{{ wanted }}"}}}}
    requests: [{do: CREATE Secret shop/token, want: invalid-policy}]
