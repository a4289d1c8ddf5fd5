title: JMESPath
competency: variables
summary: "`[]` flattens, `[*]` keeps the nesting, `[?…]` filters and `|` starts afresh on the whole result. `'a'` is text, `\"a\"` is a key, and a number goes in backticks."
text: |
  What stands between the braces is JMESPath. After `[]`, `[*]` or a filter `[?…]`, the rest of the path is applied to
  each item, and items that lack it are left out. A pipe ends that: what follows it gets the whole list, as `@`.

  Three kinds of quotes mean three things. `'app'` is text. `"app"` is the key `app`. Backticks hold JSON, such as
  `` `22` ``, `` `true` `` or `` `[]` ``. In a filter, text never equals a number, and comparing them is no error.

  JMESPath has functions such as `length`, `contains`, `starts_with` and `keys`. Kyverno adds its own, such as `split`,
  `to_lower`, `regex_match`, `parse_json` and `add`. An argument of the wrong type is an error, and so is a
  missing key: write `` length(volumes || `[]`) ``.
table:
- [On a Pod's spec, Gives]
- ["`containers[0].image`", The first container's image]
- ["`containers[].image`", A list of their images]
- ["`containers[*].ports[*].name`", A list for each container]
- ["`containers[].ports[].name`", One flat list]
- ["`containers[?name == 'app']`", The containers for which that is true]
- ["`[initContainers, containers][].image`", "The images of both lists. In a longer path, a dot comes before the bracket"]
- ["`containers[?!readinessProbe] | length(@)`", How many have no such probe]
scenario:
  common: {name: no-ssh, rule: deny-port, match: {any: [{resources: {kinds: [Service], operations: [CREATE]}}]}}
  policy: {validate: {failureAction: Enforce, message: Port 22 stays closed., deny: {conditions: {all: [{key: "{{ request.object.spec.ports[?port == '22'] | length(@) }}", operator: GreaterThan, value: 0}]}}}}
  requests:
  - {do: CREATE Service shop/bastion, content: {spec: {ports: [{port: 22}]}}, about: with the port 22, want: pass allowed}
predict:
  ask: What happens to the request?
  answer: "It is allowed: the rule passes."
  wrong: ["It is denied: the rule fails.", "It is denied: the rule ends in an error."]
task:
  goal: Deny a new Service if any of its ports is 22, and let every other in.
  hints: ["`'22'` is text, and a port is a number.", "Write the number in backticks: `` `22` ``."]
  requests:
  - {do: CREATE Service shop/bastion, content: {spec: {ports: [{port: 22}]}}, about: with the port 22, want: denied}
  - {do: CREATE Service shop/git, content: {spec: {ports: [{name: https, port: 443}, {name: ssh, port: 22}]}}, about: with the ports 443 and 22, want: denied}
  - {do: CREATE Service shop/web, content: {spec: {ports: [{name: http, port: 80}, {name: admin, port: 2222}]}}, about: with the ports 80 and 2222, want: allowed}
  solution: {validate: {failureAction: Enforce, message: Port 22 stays closed., deny: {conditions: {all: [{key: "{{ request.object.spec.ports[?port == `22`] | length(@) }}", operator: GreaterThan, value: 0}]}}}}
questions:
- id: star-keeps-nesting
  ask: A Pod's first container has the ports 80 and 443, and its second the port 22. What does `containers[*].ports[*].containerPort` give?
  answer: "`[[80,443],[22]]`"
  wrong: ["`[80,443,22]`", "`[80,22]`", "`[[80],[443],[22]]`"]
  why: "`[*]` gives one result for each item, so the lists stay apart, and `AnyIn` would not find `22`. `[]` joins them."
  scenario:
    policy:
      name: show-ports
      rule: show
      match: {any: [{resources: {kinds: [Pod], operations: [CREATE]}}]}
      validate: {message: "The ports are {{ request.object.spec.containers[*].ports[*].containerPort }}", deny: {}}
    requests:
    - do: CREATE Pod shop/web
      pod: {containers: [{name: app, image: "nginx:1.27", ports: [{containerPort: 80}, {containerPort: 443}]}, {name: shell, image: "sshd:9", ports: [{containerPort: 22}]}]}
      about: with the ports 80 and 443 in one container, and 22 in another
      says: "[[80,443],[22]]"
- id: first-after-a-filter
  swap: true
  ask: Which expression gives the image of the container `app`, as one string?
  answer: "`containers[?name == 'app'].image | [0]`"
  wrong: ["`containers[?name == 'app'].image[0]`", "`containers[?name == 'app'].image`", "`containers[?name == app].image | [0]`"]
  why: A filter always gives a list. Without the pipe, `[0]` is applied to each image and not to the list. Without its quotes, `app` is a key.
  scenario:
    policy:
      name: show-image
      rule: show
      match: {any: [{resources: {kinds: [Pod], operations: [CREATE]}}]}
      validate: {message: "It runs {{ request.object.spec.containers[?name == 'app'].image | [0] }}", deny: {}}
    requests: [{do: CREATE Pod shop/web, says: "It runs nginx:1.27"}]
- id: length-of-absent-list
  ask: A Pod with no init containers is created. What is the result of this rule?
  show: true
  answer: "`error`, since `length` gets no list."
  wrong: ["`pass`, since a missing list has the length 0.", "`skip`, since the field is absent.", "`fail`, since the condition cannot be false."]
  why: "A function does not take a missing key for an empty list. Give it one: `` length(request.object.spec.initContainers || `[]`) ``."
  scenario:
    common: {name: few-init-containers, rule: count, match: {any: [{resources: {kinds: [Pod], operations: [CREATE]}}]}}
    policy: {validate: {failureAction: Enforce, deny: {conditions: {all: [{key: "{{ length(request.object.spec.initContainers) }}", operator: GreaterThan, value: 2}]}}}}
    requests: [{do: CREATE Pod shop/web, want: error denied}]
- id: split-a-name
  ask: A request is for the namespace `team-search-prod`. What does `split(request.namespace, '-')[-1]` give?
  answer: "`prod`"
  wrong: ["`team`", "`search`", "`search-prod`"]
  why: "`split` is one of Kyverno's own functions, and gives a list. A negative index counts from its end."
  scenario:
    policy:
      name: label-env
      rule: from-namespace
      match: {any: [{resources: {kinds: [Service]}}]}
      mutate: {patchStrategicMerge: {metadata: {labels: {env: "{{ split(request.namespace, '-')[-1] }}"}}}}
    requests: [{do: CREATE Service team-search-prod/web, has: {metadata.labels.env: prod}}]
