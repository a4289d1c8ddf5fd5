title: Operators in a pattern
competency: validation
summary: A value in a pattern can compare (`>=2`), negate (`!x`), give a range (`2-5`) or join with `|` and `&`. Quantities compare by size, and an absent number counts as zero.
text: |
  A value in a pattern can be more than a text to match. Put an operator in front of it, and quote the
  whole, since YAML has its own uses for `>` and `!`. There is no operator for “equals”: write the value.

  Numbers, quantities and durations compare by size. `512Mi` fits `"<=1Gi"`, and `0.5` equals `500m`.

  `|` is “or”, and `&` is “and”. Each part has its own operator, and `&` binds first. To rule out two
  values, join with `&`. `"!a | !b"` fits everything, because no value is both.

  An absent field fits no text, not even a negated one. But against a number or a quantity it counts
  as zero, so an upper bound alone lets it pass, if the map that would hold it is there. Add a lower bound to require it.
table:
- [Pattern, Means]
- ["`\">=2\"`, `\">2\"`, `\"<=2\"`, `\"<2\"`", a comparison]
- ["`\"!*:latest\"`", anything that does not fit `*:latest`]
- ["`\"2-5\"`", "from 2 to 5, with both ends"]
- ["`\"2!-5\"`", "below 2, or above 5"]
- ["`\"ClusterIP | NodePort\"`", either of them]
- ["`\">0 & <=1Gi\"`", both of them]
scenario:
  common: {name: cap-memory, rule: memory-limit, match: {any: [{resources: {kinds: [Pod]}}]}}
  policy: {validate: {failureAction: Enforce, pattern: {spec: {containers: [{resources: {limits: {memory: "<=1Gi"}}}]}}}}
  requests:
  - do: CREATE Pod shop/web
    pod: {containers: [{name: app, image: "nginx:1.27", resources: {limits: {cpu: 500m}}}]}
    about: with a CPU limit, and no memory limit
    want: pass allowed
predict:
  ask: What is the rule's result?
  answer: "`pass`"
  wrong: ["`fail`", "`skip`", "`error`"]
task:
  goal: Each of a Pod's `containers` must have a memory limit, from `64Mi` up to and including `1Gi`. Deny any other Pod.
  hints: ["The absent limit counts as zero, so a lower bound catches it.", "Write a range, or two comparisons joined with `&`."]
  requests:
  - {do: CREATE Pod shop/web, pod: {containers: [{name: app, image: "nginx:1.27", resources: {limits: {cpu: 500m}}}]}, about: "with a CPU limit, and no memory limit", want: denied}
  - {do: CREATE Pod shop/api, pod: {containers: [{name: app, image: "nginx:1.27", resources: {limits: {memory: 1024Mi}}}]}, about: with a memory limit of `1024Mi`, want: allowed}
  - {do: CREATE Pod shop/cart, pod: {containers: [{name: app, image: "nginx:1.27", resources: {limits: {memory: 64Mi}}}]}, about: with a memory limit of `64Mi`, want: allowed}
  - {do: CREATE Pod shop/tiny, pod: {containers: [{name: app, image: "nginx:1.27", resources: {limits: {memory: 48Mi}}}]}, about: with a memory limit of `48Mi`, want: denied}
  - {do: CREATE Pod shop/cache, pod: {containers: [{name: app, image: "nginx:1.27", resources: {limits: {memory: 1100Mi}}}]}, about: with a memory limit of `1100Mi`, want: denied}
  solution: {validate: {failureAction: Enforce, pattern: {spec: {containers: [{resources: {limits: {memory: "64Mi-1Gi"}}}]}}}}
differences:
- id: absent-is-zero
  guides: A pattern fails whenever a field that it names is absent from the object.
  kyverno: Against a number or a quantity, an absent field counts as zero. It passes an upper bound, as long as the map that would hold it is there.
  safe: Give a range, or add `>0 &`, so that the field is required either way.
  ideas: [pattern-operators/quantities]
  scenario:
    policy: {name: short-jobs, rule: deadline, match: {any: [{resources: {kinds: [Job]}}]}, validate: {pattern: {spec: {activeDeadlineSeconds: "<=3600"}}}}
    requests: [{do: CREATE Job shop/report, want: pass}]
questions:
- id: neither-of-two
  ask: Which value of `type` in a pattern rules out both `NodePort` and `LoadBalancer`, and allows the rest?
  answer: "`\"!NodePort & !LoadBalancer\"`"
  wrong: ["`\"!NodePort | !LoadBalancer\"`", "`\"!(NodePort | LoadBalancer)\"`", "`\"!NodePort, !LoadBalancer\"`"]
  why: Both negations must hold. With `|`, each type fits the other one's part. Brackets and commas are plain characters.
  swap: true
  scenario:
    policy: {name: no-exposure, rule: service-type, match: {any: [{resources: {kinds: [Service]}}]}, validate: {pattern: {spec: {type: "!NodePort & !LoadBalancer"}}}}
    requests:
    - {do: CREATE Service shop/web, type: ClusterIP, want: pass}
    - {do: CREATE Service shop/web, type: NodePort, want: fail}
    - {do: CREATE Service shop/web, type: LoadBalancer, want: fail}
- id: outside-a-range-result
  ask: Which number of replicas fits this pattern?
  show: true
  answer: "`6`"
  wrong: ["`2`", "`4`", "`5`"]
  why: "`2!-5` is all that lies outside the range `2-5`, and a range includes both of its ends."
  scenario:
    common: {name: replicas, rule: count, match: {any: [{resources: {kinds: [Deployment]}}]}}
    policy: {validate: {pattern: {spec: {replicas: "2!-5"}}}}
    requests:
    - {do: CREATE Deployment shop/web, replicas: 6, want: pass}
    - {do: CREATE Deployment shop/web, replicas: 2, want: fail}
    - {do: CREATE Deployment shop/web, replicas: 4, want: fail}
    - {do: CREATE Deployment shop/web, replicas: 5, want: fail}
- id: not-latest-no-tag-pod
  ask: Which image does this pattern let pass, though it runs the tag `latest`?
  show: true
  answer: "`library/nginx`"
  wrong: ["`nginx:latest`", "`docker.io/nginx:latest`", "None: each spelling fails."]
  why: "A pattern compares the text as it is written, and an image with no tag does not end in `:latest`. Ask for a tag too: `\"*:* & !*:latest\"`."
  scenario:
    common: {name: pin-images, rule: no-latest, match: {any: [{resources: {kinds: [Pod]}}]}}
    policy: {validate: {pattern: {spec: {containers: [{image: "!*:latest"}]}}}}
    requests:
    - {do: CREATE Pod shop/web, image: library/nginx, want: pass}
    - {do: CREATE Pod shop/web, image: "nginx:latest", want: fail}
    - {do: CREATE Pod shop/web, image: "docker.io/nginx:latest", want: fail}
