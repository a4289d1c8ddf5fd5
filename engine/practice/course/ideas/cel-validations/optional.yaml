need: Decide as the old rule does, in a ValidatingPolicy.
point: "`=()` lets a field be absent. In CEL that takes `.?` with a default that passes, or `!has(…) ||`. Unguarded, an absent field is an error, and `has(…) &&` makes it required."
forms: [status, decide, denied, choose]
words: {host: [hostNetwork, hostPID, hostIPC]}
before:
  common: {match: {any: [{resources: {kinds: [Pod], operations: [CREATE]}}]}}
  validate: {failureAction: Enforce, pattern: {spec: {=($host1): false}}}
common:
  name: no-host-access
  matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}]}
right: {validations: [{expression: "object.spec.?$host1.orValue(false) == false"}]}
mistakes:
- breaks: 1
  policy: {validations: [{expression: "object.spec.$host1 == false"}]}
- breaks: 1
  policy: {validations: [{expression: "has(object.spec.$host1) && object.spec.$host1 == false"}]}
- policy: {validations: [{expression: "object.?$host1.orValue(false) == false"}]}
requests:
- {do: CREATE Pod $ns1/$app1, pod: {$host1: true, containers: &app [{name: app, image: "nginx:1.27"}]}, about: "with `$host1: true`", want: denied}
- {do: CREATE Pod $ns1/$app2, about: that does not set `$host1`, want: allowed}
- {do: CREATE Pod $ns1/$app3, pod: {$host2: true, containers: *app}, about: "with only `$host2: true`", want: allowed}
- {do: CREATE Pod $ns2/$app4, pod: {$host1: true, $host3: true, containers: *app}, about: "with `$host1: true` and `$host3: true`", want: denied}
