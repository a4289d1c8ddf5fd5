need: Only the container `$sidecar1` may have a port below 1024.
point: In a nested loop, `element` is the inner item and `element0` the outer one. The inner `list` starts from the outer loop's `element`, and a list that is absent is empty.
forms: [decide, denied, choose]
words: {sidecar: [proxy, gateway, tls], low: ["80", "443"], high: ["8080", "3000", "9090"]}
common: {name: low-ports, rule: each-port, match: {any: [{resources: {kinds: [Pod]}}]}}
right:
  validate:
    failureAction: Enforce
    foreach:
    - list: request.object.spec.containers
      foreach: [{list: element.ports, preconditions: {all: [{key: "{{ element0.name }}", operator: NotEquals, value: $sidecar1}]}, pattern: {containerPort: ">=1024"}}]
mistakes:
- policy:
    validate:
      failureAction: Enforce
      foreach:
      - list: request.object.spec.containers
        foreach: [{list: element.ports, preconditions: {all: [{key: "{{ element.name }}", operator: NotEquals, value: $sidecar1}]}, pattern: {containerPort: ">=1024"}}]
- breaks: 1
  policy:
    validate:
      failureAction: Enforce
      foreach:
      - list: request.object.spec.containers
        foreach: [{list: request.object.spec.ports, preconditions: {all: [{key: "{{ element0.name }}", operator: NotEquals, value: $sidecar1}]}, pattern: {containerPort: ">=1024"}}]
- breaks: 1
  policy:
    validate:
      failureAction: Enforce
      foreach:
      - list: request.object.spec.containers
        foreach: [{list: element.ports, preconditions: {all: [{key: "{{ element0.name }}", operator: Equals, value: $sidecar1}]}, pattern: {containerPort: ">=1024"}}]
requests:
- do: CREATE Pod $ns1/$app1
  pod: {containers: [{name: app, image: "$app1:1.4", ports: [{name: http, containerPort: $high1}]}, {name: $sidecar1, image: "envoy:1.31", ports: [{name: public, containerPort: $low1}]}]}
  about: in which `app` has the port `http` ($high1), and `$sidecar1` the port `public` ($low1)
  want: allowed
- do: CREATE Pod $ns1/$app2
  pod: {containers: [{name: app, image: "$app2:1.4", ports: [{name: http, containerPort: $high2}, {name: public, containerPort: $low1}]}]}
  about: in which `app` has the ports `http` ($high2) and `public` ($low1)
  want: denied
- {do: CREATE Pod $ns1/$app3, about: with no ports, want: allowed}
- do: CREATE Pod $ns2/$app4
  pod: {containers: [{name: app, image: "$app4:1.4", ports: [{name: $sidecar1, containerPort: $low2}]}]}
  about: in which `app` has a port named `$sidecar1` ($low2)
  want: denied
