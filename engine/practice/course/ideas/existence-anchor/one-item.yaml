need: Each Service must have a port named `$port1` with the number $number1. It may have others.
point: "`^()` needs one item that fits all the fields of an item in its pattern. Without it, a list is a demand on every item. `()` only picks items, and lets in an object that has none to pick."
forms: [status, denied, choose]
words: {port: [metrics, health, admin], number: ["9090", "8081", "9100"]}
common: {name: required-port, rule: check-ports, match: {any: [{resources: {kinds: [Service]}}]}}
right: {validate: {failureAction: Enforce, pattern: {spec: {^(ports): [{name: $port1, port: $number1}]}}}}
mistakes:
- policy: {validate: {failureAction: Enforce, pattern: {spec: {ports: [{name: $port1, port: $number1}]}}}}
- breaks: 2
  policy: {validate: {failureAction: Enforce, pattern: {spec: {ports: [{(name): $port1, port: $number1}]}}}}
- breaks: 3
  policy: {validate: {failureAction: Enforce, pattern: {spec: {^(ports): [{name: $port1}, {port: $number1}]}}}}
- policy: {validate: {failureAction: Enforce, pattern: {spec: {=(ports): [{name: $port1, port: $number1}]}}}}
requests:
- {do: CREATE Service $ns1/$app1, content: {spec: {ports: [{name: http, port: 80}, {name: $port1, port: $number1}]}}, about: with the ports `http` (80) and `$port1` ($number1), want: allowed}
- {do: CREATE Service $ns1/$app2, content: {spec: {ports: [{name: $port1, port: $number1}]}}, about: with the one port `$port1` ($number1), want: allowed}
- {do: CREATE Service $ns1/$app3, content: {spec: {ports: [{name: http, port: 80}]}}, about: with the one port `http` (80), want: denied}
- {do: CREATE Service $ns2/$app4, content: {spec: {ports: [{name: http, port: $number1}, {name: $port1, port: $number2}]}}, about: with the ports `http` ($number1) and `$port1` ($number2), want: denied}
- {do: CREATE Service $ns2/$app5, content: {spec: {ports: [{name: $port1, port: $number2}]}}, about: with the one port `$port1` ($number2), want: denied}
