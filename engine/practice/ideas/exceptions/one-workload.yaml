need: Exceptions are turned on. The policy `require-owner` has a rule `check-owner` on each $kind1. With a PolicyException, spare the one named `$app1` in `$ns1`, and no other.
point: An exception needs the policy's name in `policyName` and the rule's in `ruleNames`. It then covers all that its own `match` selects.
body: require-owner
right:
  match: {any: [{resources: {kinds: [$kind1]}}]}
  exception: {exceptions: [{policyName: require-owner, ruleNames: [check-owner]}], match: {any: [{resources: {kinds: [$kind1], namespaces: [$ns1], names: [$app1]}}]}}
mistakes:
- policy:
    match: {any: [{resources: {kinds: [$kind1]}}]}
    exception: {exceptions: [{policyName: require-owner, ruleNames: [require-owner]}], match: {any: [{resources: {kinds: [$kind1], namespaces: [$ns1], names: [$app1]}}]}}
- breaks: 1
  policy:
    match: {any: [{resources: {kinds: [$kind1]}}]}
    exception: {exceptions: [{policyName: require-owner, ruleNames: [check-owner]}], match: {any: [{resources: {kinds: [$kind1], names: [$app1]}}]}}
- breaks: 2
  policy:
    match: {any: [{resources: {kinds: [$kind1]}}]}
    exception: {exceptions: [{policyName: require-owner, ruleNames: [check-owner]}], match: {any: [{resources: {kinds: [$kind1], namespaces: [$ns1]}}, {resources: {kinds: [$kind1], names: [$app1]}}]}}
requests:
- {do: CREATE $kind1 $ns1/$app1, by: $user1, want: excepted}
- {do: CREATE $kind1 $ns2/$app1, by: $user1, want: applies}
- {do: CREATE $kind1 $ns1/$app2, by: $user1, want: applies}
- {do: UPDATE $kind1 $ns1/$app1, by: $user2, want: excepted}
