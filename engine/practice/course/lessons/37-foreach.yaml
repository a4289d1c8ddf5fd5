title: Loops with `foreach`
competency: validation
summary: "`foreach` runs a `pattern`, `anyPattern` or `deny` on each `element` of a `list`, a path without braces. One failing element fails the rule. Init containers are another list."
text: |
  `validate.foreach` is a list of loops. Each has a `list`, which is a path written as in a variable, but without `{{ }}`, and a
  `pattern`, `anyPattern` or `deny` to run on each item. One item that fails is enough to fail the rule.

  Inside a loop, the item is `{{ element }}`, and its position is `{{ elementIndex }}`. A pattern starts at the item, so
  it says `image`, and not `spec.containers`. A loop may have `preconditions`, written like the `conditions` of a `deny`. An item for which they are false is passed over. If no item is judged at
  all, the rule gives no result.

  A loop sees only its list. A Pod has three: `containers`, `initContainers` and `ephemeralContainers`.
  Write a loop for each, or join them: `request.object.spec.[containers, initContainers, ephemeralContainers][]`. A
  list that is absent counts as empty, and so does a misspelt one.

  For a list inside an item, put a `foreach` in the loop, with a `list` such as `element.ports`. There,
  `element` is the port, and `element0` is still the container.
scenario:
  common: {name: own-images, rule: each-image, match: {any: [{resources: {kinds: [Pod]}}]}}
  policy: {validate: {failureAction: Enforce, foreach: [{list: request.object.spec.containers, pattern: {image: "registry.example.com/*"}}]}}
  requests:
  - do: CREATE Pod shop/web
    pod: {initContainers: [{name: setup, image: "busybox:1.36"}], containers: [{name: app, image: "registry.example.com/web:2.1"}]}
    about: with an init container that runs `busybox:1.36`
    want: pass allowed
predict:
  ask: One of this Pod's images is from Docker Hub. What is the rule's result?
  answer: "`pass`"
  wrong: ["`fail`", "`skip`", "`error`"]
task:
  goal: Every container and init container must come from `registry.example.com`, except one named `debug`. Deny any other Pod.
  hints:
  - "Join the lists: `request.object.spec.[containers, initContainers][]`."
  - "Give the loop `preconditions`, with the key `{{ element.name }}` and the operator `NotEquals`."
  requests:
  - do: CREATE Pod shop/web
    pod: {initContainers: [{name: setup, image: "busybox:1.36"}], containers: [{name: app, image: "registry.example.com/web:2.1"}]}
    about: with an init container that runs `busybox:1.36`
    want: denied
  - {do: CREATE Pod shop/api, image: "registry.example.com/api:2.1", want: allowed}
  - do: CREATE Pod shop/cart
    pod: {initContainers: [{name: setup, image: "registry.example.com/setup:1.0"}], containers: [{name: app, image: "registry.example.com/cart:2.1"}, {name: debug, image: "busybox:1.36"}]}
    about: in which only the container `debug` is from elsewhere
    want: allowed
  - do: CREATE Pod shop/mailer
    pod: {containers: [{name: debug, image: "busybox:1.36"}, {name: app, image: "nginx:1.27"}]}
    about: in which both `debug` and `app` are from elsewhere
    want: denied
  solution:
    validate:
      failureAction: Enforce
      foreach:
      - list: "request.object.spec.[containers, initContainers][]"
        preconditions: {all: [{key: "{{ element.name }}", operator: NotEquals, value: debug}]}
        pattern: {image: "registry.example.com/*"}
differences:
- id: inner-preconditions
  guides: In a nested `foreach`, only the outermost loop can have `preconditions`.
  kyverno: A loop of a validation can have them at any depth, and they are evaluated for each of its elements.
  safe: Flatten the lists into one, as `containers[].ports[]` does, and a single loop is enough.
  ideas: [foreach/nested]
  scenario:
    policy:
      name: low-ports
      rule: each-port
      match: {any: [{resources: {kinds: [Pod]}}]}
      validate:
        foreach:
        - list: request.object.spec.containers
          foreach: [{list: element.ports, preconditions: {all: [{key: "{{ element.name }}", operator: NotEquals, value: public}]}, pattern: {containerPort: ">=1024"}}]
    requests:
    - {do: CREATE Pod shop/web, pod: {containers: [{name: app, image: "nginx:1.27", ports: [{name: public, containerPort: 443}, {name: admin, containerPort: 8081}]}]}, want: pass}
questions:
- id: foreach-misspelt-list
  ask: The `list` of this loop has a typing error. What happens to a Pod that runs `nginx:latest`?
  show: true
  answer: It gets in, and the rule gives no result at all.
  wrong: ["It is denied, since the list cannot be evaluated.", "It is denied, since the rule gives `fail`.", "It gets in, and the rule gives `pass`."]
  why: A key that is missing makes the list empty, so no element is judged. Test a loop with an object that must fail.
  scenario:
    common: {name: pin-images, rule: no-latest, match: {any: [{resources: {kinds: [Pod]}}]}}
    policy: {validate: {failureAction: Enforce, foreach: [{list: request.object.spec.container, pattern: {image: "!*:latest"}}]}}
    requests: [{do: CREATE Pod shop/web, image: "nginx:latest", want: none allowed}]
- id: foreach-pattern-root
  ask: Which Pods pass this rule?
  show: true
  answer: None of them.
  wrong: [Those with no `latest` tag., Those with one container., All of them.]
  why: "In a loop, the pattern is laid over the element, and a container has no `spec`. It should be only `image: \"!*:latest\"`."
  scenario:
    common: {name: pin-images, rule: no-latest, match: {any: [{resources: {kinds: [Pod]}}]}}
    policy: {validate: {foreach: [{list: request.object.spec.containers, pattern: {spec: {containers: [{image: "!*:latest"}]}}}]}}
    requests: [{do: CREATE Pod shop/web, image: "nginx:1.27", want: fail}]
- id: foreach-outer-element
  ask: A loop over containers holds a loop over `element.ports`. In the inner loop, what gives the container's name?
  answer: "`{{ element0.name }}`"
  wrong: ["`{{ element.name }}`", "`{{ element1.name }}`", "`{{ element.parent.name }}`"]
  why: Loops are numbered from the outside, starting at 0. `element` is always the innermost item, which here is also `element1`.
  scenario:
    policy:
      name: proxy-ports
      rule: only-the-proxy
      match: {any: [{resources: {kinds: [Pod]}}]}
      validate:
        foreach:
        - list: request.object.spec.containers
          foreach: [{list: element.ports, deny: {conditions: {all: [{key: "{{ element0.name }}", operator: NotEquals, value: proxy}]}}}]
    requests:
    - {do: CREATE Pod shop/web, pod: {containers: [{name: proxy, image: "envoy:1.31", ports: [{name: http, containerPort: 8080}]}]}, want: pass}
    - {do: CREATE Pod shop/web, pod: {containers: [{name: app, image: "nginx:1.27", ports: [{name: proxy, containerPort: 8080}]}]}, want: fail}
- id: foreach-preconditions
  ask: A loop's precondition is false for the first container. The second container breaks the loop's pattern. What is the result?
  answer: "`fail`, since only the first container is passed over."
  wrong: ["`skip`, since the precondition is false.", "`pass`, since the loop ends at the first.", "`error`, since the two disagree."]
  why: Preconditions inside a loop are evaluated for each element. Those of the rule are evaluated once, and skip it as a whole.
  scenario:
    policy:
      name: pin-images
      rule: no-latest
      match: {any: [{resources: {kinds: [Pod]}}]}
      validate: {foreach: [{list: request.object.spec.containers, preconditions: {all: [{key: "{{ element.name }}", operator: NotEquals, value: debug}]}, pattern: {image: "!*:latest"}}]}
    requests: [{do: CREATE Pod shop/web, pod: {containers: [{name: debug, image: "busybox:latest"}, {name: app, image: "nginx:latest"}]}, want: fail}]
