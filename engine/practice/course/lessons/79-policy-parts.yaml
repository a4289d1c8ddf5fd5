title: The parts of a policy
competency: policies
summary: "A policy has settings and a list of rules. A rule has a unique name, a `match`, and exactly one body: `mutate`, `verifyImages`, `validate` or `generate`. Mutations run before validations."
text: |
  A policy is a Kubernetes object. Its `spec` holds settings for the whole policy, such as `background`,
  and a list of `rules`.

  Each rule has a `name`, which is unique in its policy and at most 63 characters long, and a `match`. It may
  narrow that with `exclude` and `preconditions`, and load data with `context`. Then it has exactly one body. A
  rule with two bodies, or with none, gets the policy refused.

  One policy can hold rules of different kinds, and they inherit nothing from one another: each needs its
  own `match`. The kind of body, and not its place in the list, says when a rule runs. All mutations come
  before all validations, so a validate rule judges the object as the mutations have left it.
table:
- [Body, What it does, When]
- ["`mutate`", Changes the object, First]
- ["`verifyImages`", Checks the signatures of its images, After the mutations]
- ["`validate`", "Accepts, denies or reports it", Last before it is stored]
- ["`generate`", Creates other objects, Afterwards]
scenario:
  common: {name: service-tiers}
  policy:
    rule: tier
    match: {any: [{resources: {kinds: [Service]}}]}
    validate: {failureAction: Enforce, message: The tier must be standard or premium., pattern: {metadata: {labels: {tier: standard | premium}}}}
    mutate: {patchStrategicMerge: {metadata: {labels: {+(tier): standard}}}}
  requests:
  - {do: CREATE Service shop/web, labels: {app: web}, want: invalid-policy}
predict:
  ask: The mutation sets `tier` where it is missing, and the validation checks it. This Service has no tier. What happens?
  answer: No rule runs, since the policy is refused.
  wrong: ["It gets `tier: standard`, and is let in.", "It is denied, since `validate` is written first.", "It is let in unchanged, since only one body runs."]
task:
  goal: "Make the policy do both jobs, for Services only, whenever one is created or updated. One with no tier gets `tier: standard`, and one with an unknown tier is denied."
  hints: [Make two rules of it., "Before `mutate`, start a new list item with its own `name` and a copy of the `match`."]
  requests:
  - {do: CREATE Service shop/web, labels: {app: web}, want: allowed, has: {metadata.labels.tier: standard}}
  - {do: CREATE Service shop/api, labels: {tier: premium}, want: allowed, has: {metadata.labels.tier: premium}}
  - {do: CREATE Service shop/cart, labels: {tier: gold}, want: denied}
  - {do: UPDATE Service billing/api, labels: {app: api}, oldLabels: {tier: premium}, want: allowed, has: {metadata.labels.tier: standard}}
  - {do: CREATE Secret shop/token, want: allowed, has: {metadata.labels.tier: null}}
  solution:
    rules:
    - name: check-tier
      match: {any: [{resources: {kinds: [Service]}}]}
      validate: {failureAction: Enforce, message: The tier must be standard or premium., pattern: {metadata: {labels: {tier: standard | premium}}}}
    - name: default-tier
      match: {any: [{resources: {kinds: [Service]}}]}
      mutate: {patchStrategicMerge: {metadata: {labels: {+(tier): standard}}}}
questions:
- id: validate-written-first
  ask: A Secret with no labels is created. What happens?
  show: true
  answer: It gets the label, and is let in.
  wrong: ["It is denied, since the first rule runs first.", It is let in without the label., "Nothing runs, since one policy cannot do both."]
  why: The API server calls mutating webhooks before validating ones. The order of the list counts only among rules of one kind.
  scenario:
    policy:
      name: owners
      rules:
      - {name: check-owner, match: {any: [{resources: {kinds: [Secret]}}]}, validate: {failureAction: Enforce, pattern: {metadata: {labels: {owner: "?*"}}}}}
      - {name: add-owner, match: {any: [{resources: {kinds: [Secret]}}]}, mutate: {patchStrategicMerge: {metadata: {labels: {+(owner): platform}}}}}
    requests: [{do: CREATE Secret shop/token, want: allowed, has: {metadata.labels.owner: platform}}]
- id: what-a-rule-needs
  ask: Besides its name and its body, what must every rule have?
  answer: "`match`"
  wrong: ["`exclude`", "`context`", "`preconditions`"]
  why: A rule must say what it is for. The other three are optional.
  scenario:
    policy:
      rules: [{name: check-owner, validate: {pattern: {metadata: {labels: {owner: "?*"}}}}}]
    requests: [{do: CREATE Secret shop/token, want: invalid-policy}]
- id: which-body
  ask: Each new Namespace should get a ResourceQuota of its own. Which body does that?
  answer: "`generate`"
  wrong: ["`mutate`", "`validate`", "`verifyImages`"]
  why: The quota is another object. A mutation changes an object that is being written or already exists, and makes no new one.
  scenario:
    policy: {body: add-quota, match: {any: [{resources: {kinds: [Namespace]}}]}}
    requests: [{do: CREATE Namespace shop, makes: {ResourceQuota shop/default-quota: {}}}]
