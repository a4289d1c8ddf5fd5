need: Deny a new Service that has a port named `$scheme1` with any number but $port1.
point: In a filter, single quotes hold text, backticks hold a number, and double quotes name a key. A comparison with the wrong type is never equal, and gives no error.
forms: [decide, denied, choose]
words: {scheme: [metrics, admin, grpc, health], port: ["8080", "8443", "9090", "9100"]}
common: {name: standard-ports, rule: check-number, match: {any: [{resources: {kinds: [Service], operations: [CREATE]}}]}}
right: {validate: {failureAction: Enforce, deny: {conditions: {all: [{key: "{{ length(request.object.spec.ports[?name == '$scheme1' && port != `$port1`]) }}", operator: GreaterThan, value: 0}]}}}}
mistakes:
- policy: {validate: {failureAction: Enforce, deny: {conditions: {all: [{key: '{{ length(request.object.spec.ports[?name == "$scheme1" && port != `$port1`]) }}', operator: GreaterThan, value: 0}]}}}}
- breaks: 1
  policy: {validate: {failureAction: Enforce, deny: {conditions: {all: [{key: "{{ length(request.object.spec.ports[?name == '$scheme1' && port != '$port1']) }}", operator: GreaterThan, value: 0}]}}}}
- breaks: 2
  policy: {validate: {failureAction: Enforce, deny: {conditions: {all: [{key: "{{ length(request.object.spec.ports[?name == '$scheme1' || port != `$port1`]) }}", operator: GreaterThan, value: 0}]}}}}
requests:
- {do: CREATE Service $ns1/$app1, content: {spec: {ports: [{name: $scheme1, port: $port2}]}}, about: "with the port $port2, named `$scheme1`", want: denied}
- {do: CREATE Service $ns1/$app2, content: {spec: {ports: [{name: $scheme1, port: $port1}]}}, about: "with the port $port1, named `$scheme1`", want: allowed}
- {do: CREATE Service $ns1/$app3, content: {spec: {ports: [{name: http, port: 80}]}}, about: "with the port 80, named `http`", want: allowed}
- do: CREATE Service $ns2/$app4
  content: {spec: {ports: [{name: http, port: $port1}, {name: $scheme1, port: $port3}]}}
  about: with the port $port1, named `http`, and $port3, named `$scheme1`
  want: denied
- {do: CREATE Service $ns2/$app5, content: {spec: {ports: [{name: $scheme2, port: $port1}]}}, about: "with the port $port1, named `$scheme2`", want: allowed}
