title: Two host ports, all told
topic: jmespath
level: medium
goal: A new Pod may take two host ports in all, counted over its containers and init containers. Deny one that takes more. A port without a `hostPort` does not count, and a Pod needs no ports.
common: {name: few-host-ports, rule: count, match: {any: [{resources: {kinds: [Pod], operations: [CREATE]}}]}}
start: {validate: {failureAction: Enforce, message: A Pod may take two host ports., deny: {conditions: {all: [{key: "{{ request.object.spec.containers[*].ports[?hostPort] | length(@) }}", operator: GreaterThan, value: 2}]}}}}
hints:
- "`containers[*].ports[?…]` gives a list for each container, so `length` counts containers."
- "`request.object.spec.[initContainers, containers][].ports[]` is one flat list of all the ports."
- Add `.hostPort`, which leaves out the ports that have none. Then count, after a pipe.
moral: Flatten first, then count. A list inside a list is one item, however long or empty it is.
requests:
- do: CREATE Pod shop/edge
  pod: {containers: [{name: app, image: "envoy:1.31", ports: [&http {containerPort: 8080, hostPort: 80}, &https {containerPort: 8443, hostPort: 443}, &stats {containerPort: 9100, hostPort: 9100}]}]}
  about: with three host ports in one container
  want: denied
- do: CREATE Pod shop/gateway
  pod: {containers: [{name: app, image: "envoy:1.31", ports: [*http, *https]}, {name: metrics, image: "exporter:1.8", ports: [*stats]}]}
  about: with two host ports in one container, and one in another
  want: denied
- do: CREATE Pod shop/mesh
  pod: {initContainers: [{name: metrics, image: "exporter:1.8", restartPolicy: Always, ports: [*stats]}], containers: [{name: app, image: "envoy:1.31", ports: [*http, *https]}]}
  about: with two host ports in a container, and one in an init container
  want: denied
- do: CREATE Pod shop/portal
  pod: {containers: [{name: app, image: "envoy:1.31", ports: [*http, *https, {containerPort: 9901}]}]}
  about: with three ports, of which two are host ports
  want: allowed
- do: CREATE Pod shop/api
  pod:
    containers:
    - {name: app, image: "shop:3.2", ports: [{containerPort: 3000}]}
    - {name: proxy, image: "envoy:1.31", ports: [*https]}
    - {name: metrics, image: "exporter:1.8", ports: [{containerPort: 9100}]}
  about: with three containers that have a port each, of which one is a host port
  want: allowed
- {do: CREATE Pod shop/worker, about: with no ports, want: allowed}
solution:
  validate:
    failureAction: Enforce
    message: A Pod may take two host ports.
    deny: {conditions: {all: [{key: "{{ request.object.spec.[initContainers, containers][].ports[].hostPort | length(@) }}", operator: GreaterThan, value: 2}]}}
cheats:
- {validate: {failureAction: Enforce, deny: {conditions: {all: [{key: "{{ request.object.spec.containers[].ports[].hostPort | length(@) }}", operator: GreaterThan, value: 2}]}}}}
- {validate: {failureAction: Enforce, deny: {conditions: {all: [{key: "{{ request.object.spec.[initContainers, containers][].ports[] | length(@) }}", operator: GreaterThan, value: 2}]}}}}
- {validate: {failureAction: Enforce, deny: {conditions: {all: [{key: "{{ request.object.spec.[initContainers, containers][].ports[?hostPort] | length(@) }}", operator: GreaterThan, value: 2}]}}}}
- validate:
    failureAction: Enforce
    foreach: [{list: "request.object.spec.[initContainers, containers][]", deny: {conditions: {all: [{key: "{{ length(element.ports[].hostPort || `[]`) }}", operator: GreaterThan, value: 2}]}}}]
