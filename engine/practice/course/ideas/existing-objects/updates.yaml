need: No $kind1 may be created without the label `owner`, or lose it. One that already lacks it may still be edited.
point: "On an update, an enforcing rule gives `skip` if the old object fails too, unless it has `allowExistingViolations: false`. A rule for `CREATE` alone never sees the label go."
forms: [decide, denied, status, choose]
right:
  match: {any: [{resources: {kinds: [$kind1]}}]}
  validate: {failureAction: Enforce, pattern: {metadata: {labels: {owner: "?*"}}}}
mistakes:
- policy:
    match: {any: [{resources: {kinds: [$kind1]}}]}
    validate: {failureAction: Enforce, allowExistingViolations: false, pattern: {metadata: {labels: {owner: "?*"}}}}
- breaks: 1
  policy:
    match: {any: [{resources: {kinds: [$kind1], operations: [CREATE]}}]}
    validate: {failureAction: Enforce, pattern: {metadata: {labels: {owner: "?*"}}}}
- breaks: 2
  policy:
    match: {any: [{resources: {kinds: [$kind1]}}]}
    validate: {failureAction: Audit, allowExistingViolations: true, pattern: {metadata: {labels: {owner: "?*"}}}}
requests:
- {do: UPDATE $kind1 $ns1/$app1, by: $user1, labels: {tier: $tier1}, oldLabels: {tier: $tier2}, want: allowed}
- {do: UPDATE $kind1 $ns1/$app2, by: $user1, labels: {tier: $tier1}, oldLabels: {tier: $tier1, owner: $user2}, want: denied}
- {do: CREATE $kind1 $ns2/$app3, by: $user2, labels: {tier: $tier2}, want: denied}
- {do: UPDATE $kind1 $ns2/$app4, by: $user2, labels: {tier: $tier3, owner: $user2}, oldLabels: {tier: $tier3}, want: allowed}
- {do: DELETE $kind1 $ns3/$app1, by: $user3, labels: {tier: $tier1}, want: allowed}
