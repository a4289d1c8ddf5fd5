need: An exception is kept in the namespace `policy-exceptions`. It waives the label `owner` for each $kind1 in `$ns1`. Make it count, with Helm values.
point: "An exception counts only if `enabled` is true and `namespace` is `*` or the namespace that the exception is kept in. What it covers is up to its `match`."
forms: [decide, denied, choose]
common:
  match: {any: [{resources: {kinds: [$kind1]}}]}
  exception: {exceptions: [{policyName: require-owner, ruleNames: [check-owner]}], match: {any: [{resources: {kinds: [$kind1], namespaces: [$ns1]}}]}}
words: {kept: [policy-exceptions, "*"]}
right:
  cluster: |
    features:
      policyExceptions:
        enabled: true
        namespace: "$kept1"
mistakes:
- policy:
    cluster: |
      features:
        policyExceptions:
          enabled: true
- policy:
    cluster: |
      features:
        policyExceptions:
          enabled: true
          namespace: "$ns1"
- policy:
    cluster: |
      features:
        policyExceptions:
          namespace: "$kept2"
requests:
- {do: CREATE $kind1 $ns1/$app1, by: $user1, labels: {app: $app1}, want: allowed}
- {do: CREATE $kind1 $ns2/$app2, by: $user1, labels: {app: $app2}, want: denied}
- {do: CREATE $kind1 policy-exceptions/$app3, by: $user2, labels: {app: $app3}, want: denied}
- {do: CREATE $kind1 $ns1/$app4, by: $tools1/$robot1, labels: {tier: $tier1}, want: allowed}
- {do: CREATE $kind1 $ns2/$app1, by: $user2, labels: {owner: $user2}, want: allowed}
