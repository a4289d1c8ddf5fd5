need: Select what the old rule selects, in a ValidatingPolicy.
point: A CEL policy has no `subjects` and no `exclude`. A condition reads `request.userInfo`, and says who is kept in. A ServiceAccount's username is `system:serviceaccount:NAMESPACE:NAME`.
body: $check1
before: {background: false, match: {any: [{resources: {kinds: [$core1], operations: [CREATE]}}]}, exclude: {any: [{subjects: [{kind: ServiceAccount, name: $robot1, namespace: $tools1}]}]}}
right:
  matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [$core1_plural]}]}
  matchConditions: [{name: requester, expression: "request.userInfo.username != 'system:serviceaccount:$tools1:$robot1'"}]
mistakes:
- policy:
    matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [$core1_plural]}]}
    matchConditions: [{name: requester, expression: "request.userInfo.username == 'system:serviceaccount:$tools1:$robot1'"}]
- policy:
    matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [$core1_plural]}]}
    matchConditions: [{name: requester, expression: "request.userInfo.username != '$tools1:$robot1'"}]
- breaks: 1
  policy:
    matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [$core1_plural]}]}
    matchConditions: [{name: requester, expression: "!('system:serviceaccounts:$tools1' in request.userInfo.groups)"}]
requests:
- {do: CREATE $core1 $ns1/$app1, by: $tools1/$robot1, want: spared}
- {do: CREATE $core1 $ns1/$app2, by: $tools1/$robot2, want: applies}
- {do: CREATE $core1 $tools1/$app3, by: $user1, want: applies}
- {do: CREATE $core1 $ns2/$app4, by: $tools1/$robot1, want: spared}
