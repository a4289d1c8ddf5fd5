need: A $core1 must have an `env` label, and it may be anything but `$env1` or `$env2`.
point: Each part of a value has its own operator. To rule out two values, negate both and join them with `&`.
forms: [decide, denied, choose]
common: {name: retired-envs, rule: check-env, match: {any: [{resources: {kinds: [$core1]}}]}}
right: {validate: {failureAction: Enforce, pattern: {metadata: {labels: {env: "!$env1 & !$env2"}}}}}
mistakes:
- policy: {validate: {failureAction: Enforce, pattern: {metadata: {labels: {env: "!$env1 | !$env2"}}}}}
- breaks: 1
  policy: {validate: {failureAction: Enforce, pattern: {metadata: {labels: {env: "!$env1 | $env2"}}}}}
- breaks: 2
  policy: {validate: {failureAction: Enforce, pattern: {metadata: {labels: {env: "!$env1 & $env2"}}}}}
requests:
- {do: CREATE $core1 $ns1/$app1, labels: {env: $env1}, want: denied}
- {do: CREATE $core1 $ns1/$app2, labels: {env: $env2}, want: denied}
- {do: CREATE $core1 $ns1/$app3, labels: {env: $env3}, want: allowed}
- {do: CREATE $core1 $ns2/$app1, labels: {env: $env1-2}, want: allowed}
- {do: CREATE $core1 $ns2/$app4, labels: {tier: $tier1}, want: denied}
