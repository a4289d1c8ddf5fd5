need: "A new Deployment labelled `env: $env1` must have at least $count1 replicas. Others may have any number."
point: A `deny` fails the request when its conditions are true, so they describe the bad case. `all` needs every one of them, and `any` only one. A missing key without `||` is an error.
forms: [status, denied, choose]
common: {name: enough-replicas, rule: check-replicas, match: {any: [{resources: {kinds: [Deployment], operations: [CREATE]}}]}}
right:
  validate:
    failureAction: Enforce
    deny: {conditions: {all: [{key: "{{ request.object.metadata.labels.env || '' }}", operator: Equals, value: $env1}, {key: "{{ request.object.spec.replicas }}", operator: LessThan, value: $count1}]}}
mistakes:
- breaks: 2
  policy:
    validate:
      failureAction: Enforce
      deny: {conditions: {any: [{key: "{{ request.object.metadata.labels.env || '' }}", operator: Equals, value: $env1}, {key: "{{ request.object.spec.replicas }}", operator: LessThan, value: $count1}]}}
- policy:
    validate:
      failureAction: Enforce
      deny: {conditions: {all: [{key: "{{ request.object.metadata.labels.env || '' }}", operator: Equals, value: $env1}, {key: "{{ request.object.spec.replicas }}", operator: GreaterThanOrEquals, value: $count1}]}}
- breaks: 3
  policy:
    validate:
      failureAction: Enforce
      deny: {conditions: {all: [{key: "{{ request.object.metadata.labels.env }}", operator: Equals, value: $env1}, {key: "{{ request.object.spec.replicas }}", operator: LessThan, value: $count1}]}}
requests:
- {do: CREATE Deployment $ns1/$app1, labels: {env: $env1}, replicas: 2, want: denied}
- {do: CREATE Deployment $ns1/$app2, labels: {env: $env1}, replicas: $count1, want: allowed}
- {do: CREATE Deployment $ns1/$app3, labels: {env: $env2}, replicas: 1, want: allowed}
- {do: CREATE Deployment $ns2/$app4, labels: {app: $app4}, replicas: 2, want: allowed}
- {do: CREATE Deployment $ns2/$app5, labels: {env: $env2}, replicas: 9, want: allowed}
