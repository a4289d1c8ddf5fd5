need: Select what the old rule selects, in a ValidatingPolicy.
point: A CEL policy has no `namespaces` list. Use a `namespaceSelector` on `kubernetes.io/metadata.name`, which every namespace carries. `objectSelector` and `resourceNames` read the object itself.
body: $check1
before: {match: {any: [{resources: {kinds: [$apps1], operations: [CREATE]}}]}, exclude: {any: [{resources: {namespaces: [$ns1]}}]}}
right:
  matchConstraints:
    resourceRules: [{apiGroups: [apps], apiVersions: [v1], operations: [CREATE], resources: [$apps1_plural]}]
    namespaceSelector: {matchExpressions: [{key: kubernetes.io/metadata.name, operator: NotIn, values: [$ns1]}]}
mistakes:
- policy:
    matchConstraints:
      resourceRules: [{apiGroups: [apps], apiVersions: [v1], operations: [CREATE], resources: [$apps1_plural]}]
      objectSelector: {matchExpressions: [{key: kubernetes.io/metadata.name, operator: NotIn, values: [$ns1]}]}
- policy:
    matchConstraints:
      resourceRules: [{apiGroups: [apps], apiVersions: [v1], operations: [CREATE], resources: [$apps1_plural]}]
      namespaceSelector: {matchExpressions: [{key: name, operator: NotIn, values: [$ns1]}]}
- breaks: 2
  policy:
    matchConstraints:
      resourceRules: [{apiGroups: [apps], apiVersions: [v1], operations: [CREATE], resources: [$apps1_plural]}]
      excludeResourceRules: [{apiGroups: [apps], apiVersions: [v1], operations: [CREATE], resources: [$apps1_plural], resourceNames: [$ns1]}]
requests:
- {do: CREATE $apps1 $ns1/$app1, by: $user1, want: spared}
- {do: CREATE $apps1 $ns2/$app1, by: $user1, want: applies}
- {do: CREATE $apps1 $ns2/$ns1, by: $user1, want: applies}
- {do: UPDATE $apps1 $ns2/$app2, by: $user1, want: spared}
