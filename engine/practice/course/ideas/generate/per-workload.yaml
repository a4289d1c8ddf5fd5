need: "Beside each $apps1 that has or later gets the label `tier: $tier1`, put a NetworkPolicy that is named after it and selects its Pods."
point: "`match` selects the trigger, on a CREATE or an UPDATE. The downstream goes where `generate` says, and its variables read the trigger."
forms: [made, made, choose]
look: [spec.podSelector]
common: {name: close-workloads, rule: write-network-policy}
right:
  match: {any: [{resources: {kinds: [$apps1], selector: {matchLabels: {tier: $tier1}}}}]}
  generate: {apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, name: "{{ request.object.metadata.name }}", namespace: "{{ request.namespace }}", data: {spec: {podSelector: "{{ request.object.spec.selector }}"}}}
mistakes:
- breaks: 0
  policy:
    match: {any: [{resources: {kinds: [$apps1], selector: {matchLabels: {tier: $tier1}}}}]}
    generate: {apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, name: "{{ request.object.metadata.name }}", namespace: default, data: {spec: {podSelector: "{{ request.object.spec.selector }}"}}}
- breaks: 0
  policy:
    match: {any: [{resources: {kinds: [$apps1], selector: {matchLabels: {tier: $tier1}}}}]}
    generate: {apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, name: "{{ request.object.metadata.name }}", namespace: "{{ request.namespace }}", data: {spec: {podSelector: {matchLabels: "{{ request.object.metadata.labels }}"}}}}
- breaks: 1
  policy:
    match: {any: [{resources: {kinds: [$apps1], operations: [CREATE], selector: {matchLabels: {tier: $tier1}}}}]}
    generate: {apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, name: "{{ request.object.metadata.name }}", namespace: "{{ request.namespace }}", data: {spec: {podSelector: "{{ request.object.spec.selector }}"}}}
- breaks: 0
  policy:
    match: {any: [{resources: {kinds: [NetworkPolicy], selector: {matchLabels: {tier: $tier1}}}}]}
    generate: {apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, name: "{{ request.object.metadata.name }}", namespace: "{{ request.namespace }}", data: {spec: {podSelector: "{{ request.object.spec.selector }}"}}}
requests:
- {do: CREATE $apps1 $ns1/$app1, by: $user1, labels: {tier: $tier1}, makes: {NetworkPolicy $ns1/$app1: {spec.podSelector.matchLabels: {app: $app1}}}}
- {do: UPDATE $apps1 $ns2/$app2, by: $user1, labels: {tier: $tier1}, oldLabels: {tier: $tier2}, makes: {NetworkPolicy $ns2/$app2: {spec.podSelector.matchLabels: {app: $app2}}}}
- {do: CREATE $apps1 $ns1/$app3, by: $user2, labels: {tier: $tier2}, makes: {}}
- {do: DELETE $apps1 $ns1/$app1, by: $user2, labels: {tier: $tier1}, makes: {}}
