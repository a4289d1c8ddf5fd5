title: No worse than before
topic: cel-variables
level: hard
goal: "A Service may have three ports. Deny a create or an update that has more, with a message that gives the number, as in `has 5 ports`. But a Service that has more already must stay editable, as long as its number of ports does not grow."
common:
  name: few-ports
  matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [services]}]}
start:
  validationActions: [Audit]
  variables: [{name: ports, expression: "object.spec.?ports.orValue([]).size()"}]
  validations: [{expression: variables.ports <= 3, message: "This Service has {{ variables.ports }} ports."}]
hints:
- Only `Deny` refuses a request, and only a `messageExpression` can hold a value. A number needs `string(…)`.
- A request is fine if it has at most three ports, or if it is an update that has no more than `oldObject`.
- Test `request.operation` before you read `oldObject`. An error would deny the request too, and with the wrong message.
moral: A `ValidatingPolicy` has no `allowExistingViolations`. Compare with `oldObject`, and you decide exactly which old violations may stay.
requests:
- {do: CREATE Service shop/web, about: with four ports, want: denied, says: has 4 ports, content: &four {spec: {ports: [&a {name: http, port: 80}, &b {name: https, port: 443}, &c {name: admin, port: 8080}, &d {name: metrics, port: 9090}]}}}
- {do: CREATE Service shop/api, about: with three ports, want: allowed, content: &three {spec: {ports: [*a, *b, *c]}}}
- {do: UPDATE Service shop/legacy, about: from four ports to five, want: denied, says: has 5 ports, oldContent: *four, content: &five {spec: {ports: [*a, *b, *c, *d, {name: debug, port: 6060}]}}}
- {do: UPDATE Service shop/legacy, about: that has four ports and keeps them, want: allowed, labels: {tier: edge}, oldLabels: {tier: batch}, content: *four}
- {do: UPDATE Service shop/broker, about: from five ports to four, want: allowed, oldContent: *five, content: *four}
- {do: UPDATE Service shop/api, about: from three ports to four, want: denied, says: has 4 ports, oldContent: *three, content: *four}
- {do: UPDATE Service shop/cart, about: from one port to three, want: allowed, oldContent: {spec: {ports: [*a]}}, content: *three}
solution:
  validationActions: [Deny]
  variables: &counts [{name: ports, expression: "object.spec.?ports.orValue([]).size()"}, {name: oldPorts, expression: "oldObject.spec.?ports.orValue([]).size()"}]
  validations:
  - expression: |-
      variables.ports <= 3 ||
      (request.operation == 'UPDATE' && variables.ports <= variables.oldPorts)
    messageExpression: &message "'This Service has ' + string(variables.ports) + ' ports.'"
cheats:
- {variables: *counts, validations: [{expression: variables.ports <= 3, messageExpression: *message}]}
- {variables: *counts, validations: [{expression: variables.ports <= 3 || variables.ports <= variables.oldPorts, messageExpression: *message}]}
- {variables: *counts, validations: [{expression: "variables.ports <= 3 || (request.operation == 'UPDATE' && variables.oldPorts > 3)", messageExpression: *message}]}
- {variables: *counts, validations: [{expression: "variables.ports <= 3 || (request.operation == 'UPDATE' && variables.ports == variables.oldPorts)", messageExpression: *message}]}
- {variables: *counts, validations: [{expression: "variables.ports <= 3 || (oldObject != null && variables.ports <= variables.oldPorts)", messageExpression: *message}]}
