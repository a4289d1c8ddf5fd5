need: Deny a new Pod if any port of any of its containers is $bad1.
point: "`[]` makes one flat list, which `AnyIn` can search. `[*]` twice gives a list of lists, whose items are no ports, and `[0]` takes only the first."
forms: [decide, denied, choose]
words: {bad: ["22", "23", "2375", "3389"], port: ["80", "443", "8080", "9090"]}
common: {name: closed-ports, rule: deny-port, match: {any: [{resources: {kinds: [Pod], operations: [CREATE]}}]}}
right: {validate: {failureAction: Enforce, deny: {conditions: {all: [{key: "{{ request.object.spec.containers[].ports[].containerPort }}", operator: AnyIn, value: [$bad1]}]}}}}
mistakes:
- policy: {validate: {failureAction: Enforce, deny: {conditions: {all: [{key: "{{ request.object.spec.containers[*].ports[*].containerPort }}", operator: AnyIn, value: [$bad1]}]}}}}
- breaks: 1
  policy: {validate: {failureAction: Enforce, deny: {conditions: {all: [{key: "{{ request.object.spec.containers[0].ports[].containerPort }}", operator: AnyIn, value: [$bad1]}]}}}}
- breaks: 2
  policy: {validate: {failureAction: Enforce, deny: {conditions: {all: [{key: "{{ request.object.spec.containers[].ports[0].containerPort }}", operator: AnyIn, value: [$bad1]}]}}}}
requests:
- do: CREATE Pod $ns1/$app1
  pod: {containers: [{name: app, image: "nginx:1.27", ports: [{containerPort: $bad1}]}]}
  about: with one container, whose only port is $bad1
  want: denied
- do: CREATE Pod $ns1/$app2
  pod: {containers: [{name: app, image: "nginx:1.27", ports: [{containerPort: $port1}]}, {name: agent, image: "agent:2.1", ports: [{containerPort: $bad1}]}]}
  about: with the port $port1 in its first container, and $bad1 in its second
  want: denied
- do: CREATE Pod $ns1/$app3
  pod: {containers: [{name: app, image: "nginx:1.27", ports: [{containerPort: $port2}, {containerPort: $bad1}]}]}
  about: with one container, whose ports are $port2 and then $bad1
  want: denied
- do: CREATE Pod $ns2/$app4
  pod: {containers: [{name: app, image: "nginx:1.27", ports: [{containerPort: $port1}]}, {name: agent, image: "agent:2.1", ports: [{containerPort: $port3}]}]}
  about: with the port $port1 in its first container, and $port3 in its second
  want: allowed
- {do: CREATE Pod $ns2/$app5, about: with no ports, want: allowed}
