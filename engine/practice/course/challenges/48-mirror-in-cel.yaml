title: Every image, in CEL
topic: cel-mutations
level: hard
goal: In a new Pod, put `mirror.example/` before the image of each item of `containers`, unless it starts with that already. The policy now changes only the first, and does not look.
common:
  kind: MutatingPolicy
  name: use-mirror
  autogen: {podControllers: {controllers: []}}
  matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}]}
start:
  mutations:
  - patchType: ApplyConfiguration
    applyConfiguration:
      expression: |-
        Object{spec: Object.spec{containers: [
          Object.spec.containers{
            name: object.spec.containers[0].name,
            image: "mirror.example/" + object.spec.containers[0].image
          }
        ]}}
hints:
- "`object.spec.containers.map(c, …)` gives a list with an item for each container. It takes the place of the square brackets."
- "Before `map`, leave some out with `filter(c, !c.image.startsWith(\"mirror.example/\"))`."
moral: "`filter` and `map` are the `foreach` and the preconditions of a `ClusterPolicy`. Each item still needs its `name`, by which it is merged."
requests:
- do: CREATE Pod shop/web
  about: with the images `nginx:1.27` and `envoy:1.31`
  pod: {containers: [{name: app, image: "nginx:1.27"}, {name: proxy, image: "envoy:1.31"}]}
  has: {"sort(spec.containers[].image)": ["mirror.example/envoy:1.31", "mirror.example/nginx:1.27"]}
  must: "Both images must get the prefix."
- do: CREATE Pod shop/api
  about: with the images `mirror.example/nginx:1.27` and `redis:7.4`
  pod: {containers: [{name: app, image: "mirror.example/nginx:1.27"}, {name: cache, image: "redis:7.4"}]}
  has: {"sort(spec.containers[].image)": ["mirror.example/nginx:1.27", "mirror.example/redis:7.4"]}
  must: "Only `redis:7.4` must get the prefix."
- {do: CREATE Pod shop/cart, image: "mirror.example/nginx:1.27", has: {"spec.containers[].image": ["mirror.example/nginx:1.27"]}, must: "Its image must stay as it is."}
solution:
  mutations:
  - patchType: ApplyConfiguration
    applyConfiguration:
      expression: |-
        Object{spec: Object.spec{containers:
          object.spec.containers
            .filter(c, !c.image.startsWith("mirror.example/"))
            .map(c, Object.spec.containers{name: c.name, image: "mirror.example/" + c.image})
        }}
cheats:
- mutations:
  - patchType: ApplyConfiguration
    applyConfiguration:
      expression: |-
        Object{spec: Object.spec{containers:
          object.spec.containers.map(c, Object.spec.containers{name: c.name, image: "mirror.example/" + c.image})
        }}
- matchConditions: [{name: none-mirrored, expression: "!object.spec.containers.exists(c, c.image.startsWith('mirror.example/'))"}]
  mutations:
  - patchType: ApplyConfiguration
    applyConfiguration:
      expression: |-
        Object{spec: Object.spec{containers:
          object.spec.containers.map(c, Object.spec.containers{name: c.name, image: "mirror.example/" + c.image})
        }}
