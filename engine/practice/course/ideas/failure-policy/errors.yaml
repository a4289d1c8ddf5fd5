need: Deny a new $kind1 whose label `tier` is not `$tier1` or `$tier2`. One that lacks the label must be denied too.
point: "A missing key is an error, not a violation. Under `Enforce`, an error denies the request unless `failurePolicy` is `Ignore`. Under `Audit`, it gets in either way."
forms: [decide, denied, status, choose]
common: {name: known-tiers, rule: check-tier, match: {any: [{resources: {kinds: [$kind1], operations: [CREATE]}}]}}
right:
  validate:
    failureAction: Enforce
    deny: {conditions: {all: [{key: "{{ request.object.metadata.labels.tier }}", operator: AnyNotIn, value: [$tier1, $tier2]}]}}
mistakes:
- policy:
    webhookConfiguration: {failurePolicy: Ignore}
    validate:
      failureAction: Enforce
      deny: {conditions: {all: [{key: "{{ request.object.metadata.labels.tier }}", operator: AnyNotIn, value: [$tier1, $tier2]}]}}
- breaks: 1
  policy:
    webhookConfiguration: {failurePolicy: Fail}
    validate:
      failureAction: Audit
      deny: {conditions: {all: [{key: "{{ request.object.metadata.labels.tier }}", operator: AnyNotIn, value: [$tier1, $tier2]}]}}
- breaks: 1
  policy:
    webhookConfiguration: {failurePolicy: Fail}
    validate:
      deny: {conditions: {all: [{key: "{{ request.object.metadata.labels.tier }}", operator: AnyNotIn, value: [$tier1, $tier2]}]}}
requests:
- {do: CREATE $kind1 $ns1/$app1, by: $user1, labels: {app: $app1}, want: denied}
- {do: CREATE $kind1 $ns1/$app2, by: $user1, labels: {tier: $tier3}, want: denied}
- {do: CREATE $kind1 $ns2/$app3, by: $user2, labels: {tier: $tier1}, want: allowed}
- {do: CREATE $kind1 $ns2/$app4, by: $user2, labels: {tier: $tier2}, want: allowed}
- {do: CREATE $kind1 $ns3/$app1, by: $tools1/$robot1, labels: {layer: $tier1}, want: denied}
