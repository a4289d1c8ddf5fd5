title: A default, not an order
topic: mutate-anchors
level: medium
goal: "A Service of the type `LoadBalancer` gets the label `exposure: internal`, unless it has an `exposure` of its own. Leave every other Service alone."
common: {name: default-exposure, rule: add-exposure, match: {any: [{resources: {kinds: [Service]}}]}}
start: {mutate: {patchStrategicMerge: {metadata: {labels: {exposure: internal}}, spec: {type: LoadBalancer}}}}
hints: ["A plain key writes. Which of the two was meant as a question?", "`(type)` is a condition, and `+(exposure)` a default."]
moral: Without its anchor, a condition is an order. This one turned every Service into a load balancer.
requests:
- {do: CREATE Service shop/web, type: ClusterIP, has: {spec.type: ClusterIP, metadata.labels.exposure: null}, must: "Must keep its type, and get no `exposure`."}
- {do: CREATE Service shop/gateway, type: LoadBalancer, has: {metadata.labels.exposure: internal}, must: "Must get `exposure: internal`."}
- {do: CREATE Service shop/portal, type: LoadBalancer, labels: {exposure: public}, has: {metadata.labels.exposure: public}, must: "Must keep `exposure: public`."}
- {do: UPDATE Service shop/api, type: LoadBalancer, labels: {app: api}, has: {metadata.labels: {app: api, exposure: internal}}, must: "Must keep `app`, and get `exposure: internal`."}
- {do: CREATE Service shop/debug, type: NodePort, has: {spec.type: NodePort, metadata.labels.exposure: null}, must: "Must keep its type, and get no `exposure`."}
solution: {mutate: {patchStrategicMerge: {metadata: {labels: {+(exposure): internal}}, spec: {(type): LoadBalancer}}}}
cheats:
- {mutate: {patchStrategicMerge: {metadata: {labels: {exposure: internal}}, spec: {(type): LoadBalancer}}}}
- {mutate: {patchStrategicMerge: {metadata: {+(labels): {exposure: internal}}, spec: {(type): LoadBalancer}}}}
- {mutate: {patchStrategicMerge: {metadata: {labels: {+(exposure): internal}}, spec: {(type): "!ClusterIP"}}}}
- {mutate: {patchStrategicMerge: {metadata: {labels: {+(exposure): internal}}}}}
