title: Inside, or approved
topic: any-pattern
level: medium
goal: A Service may be a `ClusterIP`. It may also be a `LoadBalancer`, if it has an `approved-by` annotation that is not empty, and one of its ports is 443. Deny every other Service.
common: {name: exposure, rule: inside-or-approved, match: {any: [{resources: {kinds: [Service]}}]}}
start:
  validate:
    failureAction: Enforce
    anyPattern:
    - spec: {type: "ClusterIP | LoadBalancer"}
    - metadata: {annotations: {approved-by: "?*"}}
    - spec: {ports: [{port: 443}]}
hints: [Each pattern is a way in on its own., "There are two ways in, so there are two patterns. The second has three demands.", "“One of its ports” is `^(ports)`."]
moral: "`anyPattern` is an “or” of “and”s. Write each way in as one complete pattern."
requests:
- {do: CREATE Service shop/web, content: {spec: {type: LoadBalancer, ports: [{port: 443}]}}, about: as a `LoadBalancer` on port 443 with no annotation, want: denied}
- {do: CREATE Service shop/db, type: ClusterIP, want: allowed}
- do: CREATE Service shop/portal
  annotations: {approved-by: dana}
  content: {spec: {type: LoadBalancer, ports: [{name: http, port: 80}, {name: https, port: 443}]}}
  about: as a `LoadBalancer` on the ports 80 and 443
  want: allowed
- {do: CREATE Service shop/plain, annotations: {approved-by: dana}, content: {spec: {type: LoadBalancer, ports: [{port: 80}]}}, about: as a `LoadBalancer` on port 80, want: denied}
- {do: CREATE Service shop/side, annotations: {approved-by: dana}, content: {spec: {type: NodePort, ports: [{port: 443}]}}, about: as a `NodePort` on port 443, want: denied}
- {do: CREATE Service shop/blank, annotations: {approved-by: ""}, content: {spec: {type: LoadBalancer, ports: [{port: 443}]}}, about: as a `LoadBalancer` on port 443, want: denied}
solution:
  validate:
    failureAction: Enforce
    anyPattern:
    - spec: {type: ClusterIP}
    - {metadata: {annotations: {approved-by: "?*"}}, spec: {type: LoadBalancer, ^(ports): [{port: 443}]}}
cheats:
- {validate: {failureAction: Enforce, anyPattern: [{spec: {type: ClusterIP}}, {metadata: {annotations: {approved-by: "?*"}}, spec: {type: LoadBalancer, ports: [{port: 443}]}}]}}
- {validate: {failureAction: Enforce, anyPattern: [{spec: {type: ClusterIP}}, {metadata: {annotations: {approved-by: "*"}}, spec: {type: LoadBalancer, ^(ports): [{port: 443}]}}]}}
