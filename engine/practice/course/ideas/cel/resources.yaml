need: Select what the old rule selects, in a ValidatingPolicy.
point: "`resourceRules` name an API group (`\"\"` for the core one), a plural, lower-case resource, and the operations, where `*` takes in DELETE."
body: $check1
before: {match: {any: [{resources: {kinds: [$core1], operations: [CREATE, UPDATE]}}]}}
right: {matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [$core1_plural]}]}}
mistakes:
- policy: {matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [$core1]}]}}
- policy: {matchConstraints: {resourceRules: [{apiGroups: [core], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [$core1_plural]}]}}
- breaks: 2
  policy: {matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: ["*"], resources: [$core1_plural]}]}}
requests:
- {do: CREATE $core1 $ns1/$app1, by: $user1, want: applies}
- {do: UPDATE $core1 $ns2/$app2, by: $user1, want: applies}
- {do: DELETE $core1 $ns1/$app1, by: $user1, want: spared}
- {do: CREATE $core2 $ns1/$app3, by: $user1, want: spared}
