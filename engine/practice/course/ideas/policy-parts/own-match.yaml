need: Every new $kind1 must have the label `owner`. In `$ns1` only, fill it in where it is missing.
point: Rules share nothing but their policy's settings. A validate rule judges what the mutations have left, and each rule goes by its own `match`.
forms: [decide, denied]
common: {name: owners}
right:
  rules:
  - {name: check-owner, match: {any: [{resources: {kinds: [$kind1]}}]}, validate: {failureAction: Enforce, pattern: {metadata: {labels: {owner: "?*"}}}}}
  - {name: add-owner, match: {any: [{resources: {kinds: [$kind1], namespaces: [$ns1]}}]}, mutate: {patchStrategicMerge: {metadata: {labels: {+(owner): $group1}}}}}
mistakes:
- breaks: 1
  policy:
    rules:
    - {name: check-owner, match: {any: [{resources: {kinds: [$kind1], namespaces: [$ns1]}}]}, validate: {failureAction: Enforce, pattern: {metadata: {labels: {owner: "?*"}}}}}
    - {name: add-owner, match: {any: [{resources: {kinds: [$kind1]}}]}, mutate: {patchStrategicMerge: {metadata: {labels: {+(owner): $group1}}}}}
- policy:
    rules:
    - {name: add-owner, match: {any: [{resources: {kinds: [$kind1], namespaces: [$ns1]}}]}, mutate: {patchStrategicMerge: {metadata: {annotations: {+(owner): $group1}}}}}
    - {name: check-owner, match: {any: [{resources: {kinds: [$kind1]}}]}, validate: {failureAction: Enforce, pattern: {metadata: {labels: {owner: "?*"}}}}}
requests:
- {do: CREATE $kind1 $ns1/$app1, by: $user1, labels: {app: $app1}, want: allowed}
- {do: CREATE $kind1 $ns2/$app2, by: $user1, labels: {app: $app2}, want: denied}
- {do: CREATE $kind1 $ns2/$app3, by: $user2, labels: {owner: $user2}, want: allowed}
- {do: CREATE $kind1 $ns3/$app4, by: $ns1/$robot1, labels: {team: $ns1}, want: denied}
- {do: CREATE $kind2 $ns2/$app1, by: $user3, labels: {app: $app1}, want: allowed}
