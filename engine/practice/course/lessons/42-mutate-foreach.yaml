title: "`foreach` in a mutation"
competency: mutation
summary: "`foreach` applies a patch once for each `element` of a `list`. The patch still starts at the top of the object, and must name its item. A missing list is an error."
text: |
  `(name): "*"` writes the same thing to every container. When the change depends on the item, such as
  a prefix for its image, use `foreach`. Each of its entries has a `list`, which is JMESPath without braces, and one
  patch. In the patch, `element` is the item and `elementIndex` is its position, from 0.

  The patch still starts at the top of the object, so it must say which item it means:
  `(name): "{{ element.name }}"`. An entry's own `preconditions` pass over single items.

  A default for each container needs a loop too. Beside `(name): "*"`, the first container decides a
  `+()` for all of them.

  A `list` that the object lacks is an error, and an error in a mutate rule blocks the request by default.
  End the list with `|| []` if it is optional.
scenario:
  common: {name: use-mirror, rule: mirror-init-images, match: {any: [{resources: {kinds: [Pod], operations: [CREATE]}}]}}
  policy:
    mutate:
      foreach:
      - list: request.object.spec.initContainers
        patchStrategicMerge: {spec: {initContainers: [{(name): "{{ element.name }}", image: "mirror.example/{{ element.image }}"}]}}
  requests:
  - {do: CREATE Pod shop/web, about: with no init containers, want: error denied}
predict:
  ask: What happens to the Pod?
  answer: It is denied.
  wrong: [It is stored unchanged., It gets an init container.]
task:
  goal: Let a Pod without init containers in, unchanged. Each init container of any other Pod still gets the prefix `mirror.example/`.
  hints: ["Add `|| []` to the end of `list`."]
  requests:
  - {do: CREATE Pod shop/web, about: with no init containers, want: allowed, has: {spec.initContainers: null, "spec.containers[].image": ["nginx:1.27"]}, must: "It stays as it is."}
  - do: CREATE Pod shop/api
    about: with the init images `busybox:1.37` and `flyway:11`
    pod: {initContainers: [{name: wait, image: "busybox:1.37"}, {name: migrate, image: "flyway:11"}], containers: [{name: app, image: "nginx:1.27"}]}
    has: {"spec.initContainers[].image": ["mirror.example/busybox:1.37", "mirror.example/flyway:11"]}
    must: "Both init images must get the prefix, and keep their order."
  solution:
    mutate:
      foreach:
      - list: request.object.spec.initContainers || []
        patchStrategicMerge: {spec: {initContainers: [{(name): "{{ element.name }}", image: "mirror.example/{{ element.image }}"}]}}
questions:
- id: mutate-loop-patch-root
  ask: A mutate rule loops over `request.object.spec.containers`. Where does the loop's `patchStrategicMerge` start?
  answer: At the top of the Pod.
  wrong: [At the current container., At the list of containers., At the Pod's `spec`.]
  why: A loop only sets `element`. Each round patches the whole object, so the patch goes down through `spec` and `containers`, and names its item.
  scenario:
    common: {name: name-containers, rule: add-own-name, match: {any: [{resources: {kinds: [Pod], operations: [CREATE]}}]}}
    policy:
      mutate:
        foreach:
        - list: request.object.spec.containers
          patchStrategicMerge: {spec: {containers: [{(name): "{{ element.name }}", env: [{name: CONTAINER, value: "{{ element.name }}"}]}]}}
    requests: [{do: CREATE Pod shop/web, has: {"spec.containers[0].env": [{name: CONTAINER, value: app}]}}]
- id: mutate-loop-false-precondition
  ask: A Pod has the images `nginx:1.27` and `mirror.example/envoy:1.31`. What does this rule do?
  show: true
  answer: It changes the first image, and gives `pass`.
  wrong: ["It changes both images, and gives `pass`.", "It changes no image, and gives `skip`.", "It changes no image, and gives `fail`."]
  why: The preconditions of a loop are asked for each item, and pass over only that one. One change is enough for `pass`.
  scenario:
    common: {name: use-mirror, rule: mirror-images, match: {any: [{resources: {kinds: [Pod], operations: [CREATE]}}]}}
    policy:
      mutate:
        foreach:
        - list: request.object.spec.containers
          preconditions: {all: [{key: "{{ element.image }}", operator: NotEquals, value: "mirror.example/*"}]}
          patchStrategicMerge: {spec: {containers: [{(name): "{{ element.name }}", image: "mirror.example/{{ element.image }}"}]}}
    requests:
    - do: CREATE Pod shop/web
      about: with the images `nginx:1.27` and `mirror.example/envoy:1.31`
      pod: {containers: [{name: app, image: "nginx:1.27"}, {name: proxy, image: "mirror.example/envoy:1.31"}]}
      want: pass
      has: {"spec.containers[].image": ["mirror.example/nginx:1.27", "mirror.example/envoy:1.31"]}
- id: mutate-loop-index
  swap: true
  ask: A JSON patch names the first container's image as `/spec/containers/0/image`. In a loop over the containers, what takes the place of the `0`?
  answer: "`{{elementIndex}}`"
  wrong: ["`{{element.name}}`", "`{{element.index}}`", "`{{element}}`"]
  why: A JSON patch reaches into a list by position only, and `elementIndex` is the position of the current item.
  scenario:
    common: {name: always-pull, rule: set-pull-policy, match: {any: [{resources: {kinds: [Pod], operations: [CREATE]}}]}}
    policy:
      mutate:
        foreach:
        - list: request.object.spec.containers
          patchesJson6902: |-
            - op: add
              path: /spec/containers/{{elementIndex}}/imagePullPolicy
              value: Always
    requests:
    - do: CREATE Pod shop/web
      about: with two containers
      pod: {containers: [{name: app, image: "nginx:1.27"}, {name: proxy, image: "envoy:1.31"}]}
      has: {"spec.containers[].imagePullPolicy": [Always, Always]}
