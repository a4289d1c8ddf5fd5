title: Patterns
competency: validation
summary: A `pattern` is laid over the object. Each field in it must be there and fit, and the rest is ignored. One item in a list stands for every item. `?*` is any text but the empty one.
text: |
  `validate.pattern` is a piece of the object, written as you want it to be. Kyverno lays it over the
  request's object. If every field of the pattern fits, the result is `pass`, and otherwise `fail`.
  Fields that the pattern leaves out can hold anything.

  A field that the pattern names must be there. Its value may hold wildcards, as in the table, and must
  cover the whole text.

  Give a list in a pattern one item. Every item of the object's list must fit it. So `name: app`
  under `containers` does not pick a container. It demands that all of them have that name. Each list is
  separate: a pattern for `containers` says nothing about `initContainers`.

  Write the pattern from the top of the object: `metadata`, `spec` and so on. `message` is what the
  requester reads when it fails.
table:
- [Pattern, Fits, Does not fit]
- ["`\"*\"`", "any value, even an empty one", an absent field]
- ["`\"?*\"`", one character or more, "`\"\"`, or an absent field"]
- ["`\"v?\"`", "`v1`", "`v10`"]
- ["`\"*:1.27\"`", "`nginx:1.27`", "`nginx:1.27.3`"]
scenario:
  common: {name: own-images, rule: team-and-registry, match: {any: [{resources: {kinds: [Pod]}}]}}
  policy:
    validate:
      failureAction: Enforce
      message: Name a team, and use our registry.
      pattern: {metadata: {labels: {team: "*"}}, spec: {containers: [{name: app, image: "registry.example.com/*"}]}}
  requests:
  - do: CREATE Pod shop/web
    labels: {team: search}
    pod: {containers: [{name: app, image: "registry.example.com/web:2.1"}, {name: logs, image: "registry.example.com/logs:1.4"}]}
    about: with the containers `app` and `logs`, both from `registry.example.com`
    want: fail denied
    says: /spec/containers/1/name/
predict:
  ask: Does the Pod get in?
  answer: No. The container `logs` is not named `app`.
  wrong: [Yes. Only the container `app` is checked., Yes. Both containers fit the pattern., No. The pattern allows only one container.]
task:
  goal: A Pod needs a `team` label that is not empty, and all its `containers` must come from `registry.example.com`, whatever their names. Deny any other Pod.
  hints: [Take `name` out of the list's item., "`*` also fits an empty label. `?*` does not."]
  requests:
  - do: CREATE Pod shop/web
    labels: {team: search}
    pod: {containers: [{name: app, image: "registry.example.com/web:2.1"}, {name: logs, image: "registry.example.com/logs:1.4"}]}
    about: with the containers `app` and `logs`, both from `registry.example.com`
    want: allowed
  - do: CREATE Pod shop/api
    labels: {team: search}
    pod: {containers: [{name: app, image: "registry.example.com/api:2.1"}, {name: logs, image: "busybox:1.36"}]}
    about: with a second container that runs `busybox:1.36`
    want: denied
  - {do: CREATE Pod shop/cart, labels: {team: ""}, image: "registry.example.com/cart:3.0", want: denied}
  - {do: CREATE Pod shop/cart, labels: {app: cart}, image: "registry.example.com/cart:3.0", want: denied}
  - {do: CREATE Pod billing/ledger, labels: {team: x}, image: "registry.example.com/ledger:3.0", want: allowed}
  solution:
    validate:
      failureAction: Enforce
      message: Name a team, and use our registry.
      pattern: {metadata: {labels: {team: "?*"}}, spec: {containers: [{image: "registry.example.com/*"}]}}
questions:
- id: star-or-question-star
  ask: Which Service does this pattern let pass, though `"?*"` would not?
  show: true
  answer: One whose `owner` label is empty.
  wrong: [One that has no labels at all., One with other labels only., One whose `owner` is a single letter.]
  why: "`*` stands for any run of characters, even none, and `?*` for at least one. Both need the label to be there."
  scenario:
    common: {match: {any: [{resources: {kinds: [Service]}}]}}
    policy: {validate: {pattern: {metadata: {labels: {owner: "*"}}}}}
    requests:
    - {do: CREATE Service shop/web, labels: {owner: ""}, want: pass}
    - {do: CREATE Service shop/web, want: fail}
    - {do: CREATE Service shop/web, labels: {app: web}, want: fail}
- id: pattern-missing-field
  ask: A Pod has no `priorityClassName`. What is this rule's result?
  show: true
  answer: "`fail`"
  wrong: ["`pass`", "`skip`", "`error`"]
  why: A field that a pattern names is required. An absent field is an error only where a variable reads it.
  scenario:
    common: {name: priority, rule: team-class, match: {any: [{resources: {kinds: [Pod]}}]}}
    policy: {validate: {pattern: {spec: {priorityClassName: "team-*"}}}}
    requests: [{do: CREATE Pod shop/web, want: fail}]
- id: pattern-two-items
  ask: What does this pattern ask of a Pod's containers?
  show: true
  answer: All run `nginx`.
  wrong: [Each runs `nginx` or `redis`., "The first runs `nginx`, the second `redis`.", "One runs `nginx`, and one `redis`."]
  why: Every item of the object is held against the pattern's first item, and the others are ignored. For a choice, write `"nginx:* | redis:*"`.
  scenario:
    common: {name: known-images, rule: nginx-or-redis, match: {any: [{resources: {kinds: [Pod]}}]}}
    policy: {validate: {pattern: {spec: {containers: [{image: "nginx:*"}, {image: "redis:*"}]}}}}
    requests:
    - {do: CREATE Pod shop/web, image: "nginx:1.27", want: pass}
    - {do: CREATE Pod shop/web, pod: {containers: [{name: app, image: "nginx:1.27"}, {name: cache, image: "redis:7.4"}]}, want: fail}
- id: pattern-on-delete
  ask: An enforced pattern requires the label `owner`. Someone deletes an old Service that lacks it. What happens?
  answer: The deletion goes through, and the rule gives no result.
  wrong: ["The deletion is refused, since the Service fails.", "The deletion goes through, and `fail` is reported.", "The deletion is refused with an error."]
  why: A pattern is laid over the new object, and a DELETE has none. To stop a deletion, use `deny`.
  scenario:
    policy: {match: {any: [{resources: {kinds: [Service]}}]}}
    requests: [{do: DELETE Service shop/web, want: none allowed}]
