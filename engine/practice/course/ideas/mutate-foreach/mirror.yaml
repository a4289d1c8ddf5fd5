need: In each new Pod, put `$mirror1/` before the image of every container, unless it is there already.
point: Each round patches the whole Pod. `(name)` with the element's name keeps a round to its own container, and the loop's `preconditions` decide which rounds are run.
forms: [object, choose]
look: [spec.containers.name, spec.containers.image]
words: {mirror: [mirror.example, cache.example, hub.example], helper: [proxy, logs, metrics]}
common: {name: use-mirror, rule: mirror-images, match: {any: [{resources: {kinds: [Pod], operations: [CREATE]}}]}}
right:
  mutate:
    foreach:
    - list: request.object.spec.containers
      preconditions: {all: [{key: "{{ element.image }}", operator: NotEquals, value: "$mirror1/*"}]}
      patchStrategicMerge: {spec: {containers: [{(name): "{{ element.name }}", image: "$mirror1/{{ element.image }}"}]}}
mistakes:
- policy:
    mutate:
      foreach:
      - list: request.object.spec.containers
        patchStrategicMerge: {spec: {containers: [{(name): "{{ element.name }}", image: "$mirror1/{{ element.image }}"}]}}
- policy:
    mutate:
      foreach:
      - list: request.object.spec.containers
        preconditions: {all: [{key: "{{ element.image }}", operator: NotEquals, value: "$mirror1/*"}]}
        patchStrategicMerge: {spec: {containers: [{(name): "*", image: "$mirror1/{{ element.image }}"}]}}
- policy:
    mutate:
      foreach:
      - list: request.object.spec.containers
        preconditions: {all: [{key: "{{ element.image }}", operator: Equals, value: "$mirror1/*"}]}
        patchStrategicMerge: {spec: {containers: [{(name): "{{ element.name }}", image: "$mirror1/{{ element.image }}"}]}}
# Each Pod has one image at most that lacks the prefix, so that no answer rests on the order of the rounds.
requests:
- do: CREATE Pod $ns1/$app1
  about: with the images `$app1:1.4` and `$mirror1/$helper1:2.0`
  pod: {containers: [{name: app, image: "$app1:1.4"}, {name: $helper1, image: "$mirror1/$helper1:2.0"}]}
  has: {"spec.containers[?name=='app'].image": ["$mirror1/$app1:1.4"], "spec.containers[?name=='$helper1'].image": ["$mirror1/$helper1:2.0"]}
- do: CREATE Pod $ns1/$app2
  about: with the images `$mirror1/$app2:3.1` and `$helper2:2.0`
  pod: {containers: [{name: app, image: "$mirror1/$app2:3.1"}, {name: $helper2, image: "$helper2:2.0"}]}
  has: {"spec.containers[?name=='app'].image": ["$mirror1/$app2:3.1"], "spec.containers[?name=='$helper2'].image": ["$mirror1/$helper2:2.0"]}
- {do: CREATE Pod $ns2/$app3, image: "$app3:1.0", has: {"spec.containers[].image": ["$mirror1/$app3:1.0"]}}
- {do: CREATE Pod $ns2/$app4, image: "$mirror1/$app4:1.0", has: {"spec.containers[].image": ["$mirror1/$app4:1.0"]}}
