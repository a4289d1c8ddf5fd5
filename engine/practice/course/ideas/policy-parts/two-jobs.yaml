need: "In one policy, give a new $kind1 the label `tier: $tier1` if it has no tier, and deny one whose tier is not `$tier1` or `$tier2`."
point: Each rule needs a name of its own, a `match` and exactly one body, or the whole policy is refused. Mutations run before validations, wherever they stand in the list.
forms: [choose, denied]
common: {name: tiers}
right:
  rules:
  - {name: check-tier, match: {any: [{resources: {kinds: [$kind1]}}]}, validate: {failureAction: Enforce, pattern: {metadata: {labels: {tier: $tier1 | $tier2}}}}}
  - {name: add-tier, match: {any: [{resources: {kinds: [$kind1]}}]}, mutate: {patchStrategicMerge: {metadata: {labels: {+(tier): $tier1}}}}}
mistakes:
- refused: true
  policy:
    rules:
    - name: tier
      match: {any: [{resources: {kinds: [$kind1]}}]}
      mutate: {patchStrategicMerge: {metadata: {labels: {+(tier): $tier1}}}}
      validate: {failureAction: Enforce, pattern: {metadata: {labels: {tier: $tier1 | $tier2}}}}
- refused: true
  policy:
    rules:
    - {name: add-tier, match: {any: [{resources: {kinds: [$kind1]}}]}, mutate: {patchStrategicMerge: {metadata: {labels: {+(tier): $tier1}}}}}
    - {name: check-tier, validate: {failureAction: Enforce, pattern: {metadata: {labels: {tier: $tier1 | $tier2}}}}}
- refused: true
  policy:
    rules:
    - {name: tier, match: {any: [{resources: {kinds: [$kind1]}}]}, mutate: {patchStrategicMerge: {metadata: {labels: {+(tier): $tier1}}}}}
    - {name: tier, match: {any: [{resources: {kinds: [$kind1]}}]}, validate: {failureAction: Enforce, pattern: {metadata: {labels: {tier: $tier1 | $tier2}}}}}
requests:
- {do: CREATE $kind1 $ns1/$app1, by: $user1, labels: {app: $app1}, want: allowed, has: {metadata.labels.tier: $tier1}}
- {do: CREATE $kind1 $ns1/$app2, by: $user1, labels: {tier: $tier2}, want: allowed}
- {do: CREATE $kind1 $ns2/$app3, by: $user2, labels: {tier: $tier3}, want: denied}
- {do: CREATE $kind2 $ns2/$app4, by: $user2, labels: {tier: $tier3}, want: allowed}
- {do: CREATE $kind1 $ns3/$app1, by: $user3, labels: {tier: $tier4}, want: denied}
