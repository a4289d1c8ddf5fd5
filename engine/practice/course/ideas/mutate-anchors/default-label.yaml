need: "Label every Service `managed: \"true\"`, whatever it says now. Give it `tier: $tier1` too, unless it has a tier."
point: A plain key always writes. `+()` writes only if its own key is absent, so on `labels` it leaves alone an object that has any label.
forms: [object, choose]
look: [metadata.labels]
common: {name: default-labels, rule: add-labels, match: {any: [{resources: {kinds: [Service]}}]}}
right: {mutate: {patchStrategicMerge: {metadata: {labels: {managed: "true", +(tier): $tier1}}}}}
mistakes:
- policy: {mutate: {patchStrategicMerge: {metadata: {labels: {managed: "true", tier: $tier1}}}}}
- policy: {mutate: {patchStrategicMerge: {metadata: {labels: {+(managed): "true", tier: $tier1}}}}}
- policy: {mutate: {patchStrategicMerge: {metadata: {labels: {+(managed): "true", +(tier): $tier1}}}}}
- breaks: 1
  policy: {mutate: {patchStrategicMerge: {metadata: {+(labels): {managed: "true", tier: $tier1}}}}}
requests:
- {do: CREATE Service $ns1/$app1, labels: {managed: "false", tier: $tier2}, has: {metadata.labels: {managed: "true", tier: $tier2}}}
- {do: CREATE Service $ns1/$app2, labels: {app: $app2, managed: "false"}, has: {metadata.labels: {app: $app2, managed: "true", tier: $tier1}}}
- {do: UPDATE Service $ns2/$app3, labels: {tier: $tier3}, has: {metadata.labels: {managed: "true", tier: $tier3}}}
- {do: CREATE Service $ns2/$app4, has: {metadata.labels: {managed: "true", tier: $tier1}}}
