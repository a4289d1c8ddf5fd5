need: A Pod may not use the host's network or name its node. Its containers may not be privileged or take a host port, and a priority class, if it has one, must start with `team-`.
point: An absent field satisfies both `=()` and `X()`. One that is there must fit under `=()`, and always fails under `X()`.
forms: [line]
words: {port: ["8080", "9090", "8443"]}
common: {name: stay-off-the-host, rule: check-pod, match: {any: [{resources: {kinds: [Pod], operations: [CREATE]}}]}}
right:
  validate:
    failureAction: Enforce
    pattern:
      spec:
        =(hostNetwork): false
        X(nodeName): "null"
        =(priorityClassName): "team-*"
        containers: [{=(securityContext): {=(privileged): false}, =(ports): [{X(hostPort): "null"}]}]
mistakes:
- policy:
    validate:
      failureAction: Enforce
      pattern:
        spec:
          =(hostNetwork): false
          X(nodeName): "null"
          =(priorityClassName): "team-*"
          containers: [{=(securityContext): {privileged: false}, =(ports): [{X(hostPort): "null"}]}]
- policy:
    validate:
      failureAction: Enforce
      pattern:
        spec:
          =(hostNetwork): false
          X(nodeName): "null"
          priorityClassName: "team-*"
          containers: [{=(securityContext): {=(privileged): false}, =(ports): [{X(hostPort): "null"}]}]
requests:
- do: CREATE Pod $ns1/$app1
  pod: {containers: [{name: app, image: "$app1:1.4", securityContext: {runAsNonRoot: true}, ports: [{containerPort: $port1}]}]}
  about: as shown
  want: allowed
- do: CREATE Pod $ns1/$app2
  pod: {hostNetwork: true, priorityClassName: team-low, containers: [{name: app, image: "$app2:1.4", securityContext: {privileged: false}}]}
  about: as shown
  want: denied
- do: CREATE Pod $ns1/$app3
  pod: {hostNetwork: false, nodeName: node-$count1, priorityClassName: team-high, containers: [{name: app, image: "$app3:1.4", ports: [{containerPort: $port1}]}]}
  about: as shown
  want: denied
- do: CREATE Pod $ns2/$app4
  pod: {priorityClassName: team-low, containers: [{name: app, image: "$app4:1.4", securityContext: {privileged: false}, ports: [{containerPort: $port1}, {containerPort: $port2, hostPort: $port2}]}]}
  about: as shown
  want: denied
- do: CREATE Pod $ns2/$app5
  pod: {hostNetwork: false, priorityClassName: teamwork, containers: [{name: app, image: "$app5:1.4", securityContext: {privileged: false}, ports: [{containerPort: $port2}]}]}
  about: as shown
  want: denied
