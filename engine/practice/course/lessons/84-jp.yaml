title: Trying an expression with `kyverno jp`
competency: cli-jp
summary: "`kyverno jp query -i FILE EXPRESSION` starts at the top of the file. In a rule, each such path starts with `request.object`, inside `{{ }}`."
text: |
  `kyverno jp` runs JMESPath as Kyverno does, with its added functions such as `split` and `to_upper`. Use it
  to get an expression right before it goes into a rule: `kyverno jp query -i pod.yaml 'length(spec.containers)'`.

  The query starts at the top of the file, which is JSON or YAML. A rule starts one step further out, where the
  object is `request.object`. So put that before each path from the top, and put `{{ }}` around the whole expression.
  A path inside a filter starts at the list's item, and stays as it is.
table:
- [Command, Effect]
- ["`jp query`", "Prints an expression's value as JSON. It reads the object from `-i FILE`, or from standard input."]
- ["`jp query -q FILE`", Reads the expression from a file.]
- ["`jp query -u`, `-c`", "Prints a string without quotes, or JSON on one line."]
- ["`jp function`", "Lists Kyverno's added functions with their signatures, or only those that you name."]
- ["`jp parse`", "Prints an expression's syntax tree, and needs no object."]
scenario:
  policy:
    name: one-container
    rule: count-containers
    match: {any: [{resources: {kinds: [Pod]}}]}
    validate:
      failureAction: Enforce
      message: Run one container in each Pod.
      deny: {conditions: {any: [{key: "{{ length(spec.containers) }}", operator: GreaterThan, value: 1}]}}
  requests:
  - {do: CREATE Pod shop/web, about: with one container, want: error denied}
predict:
  ask: "For this Pod's manifest, `kyverno jp query` gives `1` for `length(spec.containers)`. What does the rule give?"
  answer: "`error`"
  wrong: ["`pass`", "`fail`", "`skip`"]
task:
  goal: Make the expression work in the rule, so that only a Pod with more than one container is denied.
  hints: ["The path is `request.object.spec.containers`, inside the function's brackets."]
  requests:
  - {do: CREATE Pod shop/web, about: with one container, want: pass allowed}
  - {do: CREATE Pod shop/api, pod: {containers: [{name: app, image: "api:1.2"}, {name: proxy, image: "envoy:1.31"}]}, about: with two containers, want: fail denied}
  solution:
    name: one-container
    rule: count-containers
    match: {any: [{resources: {kinds: [Pod]}}]}
    validate:
      failureAction: Enforce
      message: Run one container in each Pod.
      deny: {conditions: {any: [{key: "{{ length(request.object.spec.containers) }}", operator: GreaterThan, value: 1}]}}
questions:
- id: jp-signature
  ask: Which command shows the arguments that `truncate` takes?
  answer: "`kyverno jp function truncate`"
  wrong: ["`kyverno jp parse truncate`", "`kyverno jp query truncate --help`", "`kyverno jp describe truncate`"]
  why: "`jp function` prints the signature of each function that Kyverno adds, or of those that you name. `truncate` takes a string and a number."
  scenario:
    policy: {match: {any: [{resources: {kinds: [Secret]}}]}, preconditions: {all: [{key: "{{ truncate(request.object.metadata.name, `3`) }}", operator: Equals, value: tok}]}}
    requests: [{do: CREATE Secret shop/token, want: applies}]
- id: jp-from-a-rule
  ask: You want to try this rule's key on `secret.yaml`, which is a plain manifest. Which expression do you give `kyverno jp query`?
  show: true
  answer: "`metadata.name`"
  wrong: ["`{{ metadata.name }}`", "`request.object.metadata.name`", "`.metadata.name`"]
  why: The query starts at the top of the file, which has no `request`. The braces belong to the rule, and a leading dot to `jq`.
  scenario:
    policy: {match: {any: [{resources: {kinds: [Secret]}}]}, preconditions: {all: [{key: "{{ request.object.metadata.name }}", operator: Equals, value: token}]}}
    requests: [{do: CREATE Secret shop/token, want: applies}]
- id: jp-syntax-tree
  ask: What does `kyverno jp parse 'a || b | c'` tell you?
  answer: How the expression's parts are grouped.
  wrong: [Whether the manifest has those fields., Which value it has for an empty object., Whether Kyverno would install a rule with it.]
  why: "`jp parse` prints the syntax tree, and reads no object. Here it shows that `|` takes all of `a || b` as its left side."
  scenario:
    policy: {match: {any: [{resources: {kinds: [Secret]}}]}, preconditions: {all: [{key: "{{ request.object.metadata.name || 'none' | to_upper(@) }}", operator: Equals, value: TOKEN}]}}
    requests: [{do: CREATE Secret shop/token, want: applies}]
