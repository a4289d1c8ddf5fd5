need: A Deployment must have from 2 to $count1 replicas, an `env` of `$env1` or `$env2`, and a `tier` that is not `$tier1`. Its containers may request half a CPU at most.
point: A range includes both ends, `|` is “or”, and quantities compare by size. A negated text still needs its field to be there.
forms: [line, line, denied]
common: {name: deployment-bounds, rule: check-bounds, match: {any: [{resources: {kinds: [Deployment]}}]}}
right:
  validate:
    failureAction: Enforce
    pattern:
      metadata: {labels: {env: "$env1 | $env2", tier: "!$tier1"}}
      spec: {replicas: "2-$count1", template: {spec: {containers: [{resources: {requests: {cpu: "<=500m"}}}]}}}
mistakes:
- policy:
    validate:
      failureAction: Enforce
      pattern:
        metadata: {labels: {env: "$env1 | $env2", tier: "!$tier1"}}
        spec: {replicas: ">=2 & <$count1", template: {spec: {containers: [{resources: {requests: {cpu: "<=500m"}}}]}}}
- breaks: 2
  policy:
    validate:
      failureAction: Enforce
      pattern:
        metadata: {labels: {env: "$env1 | $env2", tier: "!$tier1"}}
        spec: {replicas: ">=2 | <=$count1", template: {spec: {containers: [{resources: {requests: {cpu: "<=500m"}}}]}}}
- breaks: 1
  policy:
    validate:
      failureAction: Enforce
      pattern:
        metadata: {labels: {env: "$env1 | $env2", tier: "!$tier1"}}
        spec: {replicas: "2-$count1", template: {spec: {containers: [{resources: {requests: {cpu: "<500m"}}}]}}}
requests:
- {do: CREATE Deployment $ns1/$app1, labels: {env: $env1, tier: $tier2}, replicas: $count1, cpu: 250m, want: allowed}
- {do: CREATE Deployment $ns1/$app2, labels: {env: $env2, tier: $tier3}, replicas: 2, cpu: "0.5", want: allowed}
- {do: CREATE Deployment $ns1/$app3, labels: {env: $env2, tier: $tier2}, replicas: 10, cpu: "0.4", want: denied}
- {do: CREATE Deployment $ns2/$app1, labels: {env: $env1, tier: $tier3}, replicas: 2, cpu: "1", want: denied}
- {do: CREATE Deployment $ns2/$app2, labels: {env: $env2}, replicas: 2, cpu: 100m, want: denied}
- {do: CREATE Deployment $ns2/$app4, labels: {env: $env3, tier: $tier2}, replicas: 2, cpu: "0.25", want: denied}
