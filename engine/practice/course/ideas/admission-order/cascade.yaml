need: "A Service with no `tier` gets `tier: $tier1`, and any other keeps its own. Every Service that ends up in that tier gets `alerts: $group1`."
point: The mutate rules of a policy run from top to bottom. A rule's `match` sees what the rules above it have written, and nothing from those below.
forms: [object, choose]
look: [metadata.labels]
common: {name: route-alerts}
right:
  rules:
  - {name: default-tier, match: {any: [{resources: {kinds: [Service]}}]}, mutate: {patchStrategicMerge: {metadata: {labels: {+(tier): $tier1}}}}}
  - {name: add-alerts, match: {any: [{resources: {kinds: [Service], selector: {matchLabels: {tier: $tier1}}}}]}, mutate: {patchStrategicMerge: {metadata: {labels: {alerts: $group1}}}}}
mistakes:
- policy:
    rules:
    - {name: add-alerts, match: {any: [{resources: {kinds: [Service], selector: {matchLabels: {tier: $tier1}}}}]}, mutate: {patchStrategicMerge: {metadata: {labels: {alerts: $group1}}}}}
    - {name: default-tier, match: {any: [{resources: {kinds: [Service]}}]}, mutate: {patchStrategicMerge: {metadata: {labels: {+(tier): $tier1}}}}}
- breaks: 1
  policy:
    rules:
    - {name: default-tier, match: {any: [{resources: {kinds: [Service]}}]}, mutate: {patchStrategicMerge: {metadata: {labels: {tier: $tier1}}}}}
    - {name: add-alerts, match: {any: [{resources: {kinds: [Service], selector: {matchLabels: {tier: $tier1}}}}]}, mutate: {patchStrategicMerge: {metadata: {labels: {alerts: $group1}}}}}
- policy:
    rules:
    - {name: add-alerts, match: {any: [{resources: {kinds: [Service], selector: {matchLabels: {tier: $tier1}}}}]}, mutate: {patchStrategicMerge: {metadata: {labels: {alerts: $group1}}}}}
    - {name: default-tier, match: {any: [{resources: {kinds: [Service]}}]}, mutate: {patchStrategicMerge: {metadata: {labels: {tier: $tier1}}}}}
- policy:
    rules:
    - {name: default-tier, match: {any: [{resources: {kinds: [Service]}}]}, mutate: {patchStrategicMerge: {metadata: {+(labels): {tier: $tier1}}}}}
    - {name: add-alerts, match: {any: [{resources: {kinds: [Service], selector: {matchLabels: {tier: $tier1}}}}]}, mutate: {patchStrategicMerge: {metadata: {labels: {alerts: $group1}}}}}
requests:
- {do: CREATE Service $ns1/$app1, labels: {app: $app1}, has: {metadata.labels: {app: $app1, tier: $tier1, alerts: $group1}}}
- {do: CREATE Service $ns1/$app2, labels: {tier: $tier2}, has: {metadata.labels: {tier: $tier2}}}
- {do: UPDATE Service $ns2/$app3, labels: {env: $env1}, has: {metadata.labels: {env: $env1, tier: $tier1, alerts: $group1}}}
- {do: CREATE Service $ns2/$app4, labels: {tier: $tier1}, has: {metadata.labels: {tier: $tier1, alerts: $group1}}}
