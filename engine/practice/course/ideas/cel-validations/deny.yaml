need: Decide as the old rule does, in a ValidatingPolicy.
point: A `deny` says what is refused, and a validation what is allowed. Turn each comparison around, with its boundary, and `all` becomes `||`. Two validations must both be true.
forms: [decide, denied, choose]
before:
  common: {match: {any: [{resources: {kinds: [$apps1], operations: [CREATE]}}]}}
  validate: {failureAction: Enforce, deny: {conditions: {all: [{key: "{{ request.namespace }}", operator: Equals, value: $ns1}, {key: "{{ request.object.spec.replicas }}", operator: GreaterThan, value: $count1}]}}}
common:
  name: replica-limit
  matchConstraints: {resourceRules: [{apiGroups: [apps], apiVersions: [v1], operations: [CREATE], resources: [$apps1_plural]}]}
right: {validations: [{expression: "request.namespace != '$ns1' || object.spec.replicas <= $count1"}]}
mistakes:
- policy: {validations: [{expression: "request.namespace == '$ns1' && object.spec.replicas > $count1"}]}
- breaks: 2
  policy: {validations: [{expression: "request.namespace != '$ns1'"}, {expression: "object.spec.replicas <= $count1"}]}
- breaks: 1
  policy: {validations: [{expression: "request.namespace != '$ns1' || object.spec.replicas < $count1"}]}
requests:
- {do: CREATE $apps1 $ns1/$app1, replicas: 1$count2, want: denied}
- {do: CREATE $apps1 $ns1/$app2, replicas: $count1, want: allowed}
- {do: CREATE $apps1 $ns2/$app3, replicas: 1$count3, want: allowed}
- {do: CREATE $apps1 $ns2/$app4, replicas: 2, want: allowed}
- {do: CREATE $apps1 $ns1/$app5, replicas: 8, want: denied}
