need: Select what the old rule selects, in a ValidatingPolicy.
point: "`resourceNames` and `==` take exact names, with no wildcards. A prefix becomes a condition with `startsWith`, since `matches` looks anywhere in the name."
body: $check1
before: {match: {any: [{resources: {kinds: [$core1], operations: [CREATE], names: ["$app1-*"]}}]}}
right:
  matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [$core1_plural]}]}
  matchConditions: [{name: prefix, expression: "object.metadata.name.startsWith('$app1-')"}]
mistakes:
- policy:
    matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [$core1_plural], resourceNames: ["$app1-*"]}]}
- policy:
    matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [$core1_plural]}]}
    matchConditions: [{name: prefix, expression: "object.metadata.name == '$app1-*'"}]
- breaks: 2
  policy:
    matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [$core1_plural]}]}
    matchConditions: [{name: prefix, expression: "object.metadata.name.matches('$app1-.*')"}]
requests:
- {do: CREATE $core1 $ns1/$app1-v$count1, want: applies}
- {do: CREATE $core1 $ns2/$app1-blue, want: applies}
- {do: CREATE $core1 $ns1/old-$app1-v$count1, want: spared}
- {do: CREATE $core1 $ns1/$app1, want: spared}
