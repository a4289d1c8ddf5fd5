need: "Give each $core1 that has no tier the label `tier: $tier1`."
point: A mutate rule gives `pass` if it changes the object, and `skip` if it leaves it as it was. Only `patchedResources` would check what it wrote.
forms: [rows, expect]
common:
  name: default-tier
  rule: add-tier
  match: {any: [{resources: {kinds: [$core1]}}]}
right:
  mutate: {patchStrategicMerge: {metadata: {labels: {+(tier): $tier1}}}}
mistakes:
- breaks: 1
  policy:
    mutate: {patchStrategicMerge: {metadata: {labels: {tier: $tier1}}}}
- breaks: 0
  policy:
    mutate: {patchStrategicMerge: {metadata: {labels: {+(tier): $tier3}}}}
requests:
- {do: CREATE $core1 $ns1/$app1, labels: {app: $app1}, want: pass, has: {metadata.labels.tier: $tier1}}
- {do: CREATE $core1 $ns1/$app2, labels: {tier: $tier2}, want: skip}
- {do: CREATE $core1 $ns1/$app3, labels: {tier: $tier1}, want: skip}
- {do: CREATE $core1 $ns2/$app4, labels: {owner: $user1}, want: pass}
- {do: CREATE $core2 $ns1/$app5, labels: {app: $app5}, want: none}
