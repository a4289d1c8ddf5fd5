need: "Deny a new $apps1 in a namespace that has no NetworkPolicy. The rule denies when `{{ found }}` is 0. The cluster has one NetworkPolicy in `$ns1`, one in `$ns2`, and no other."
point: The `urlPath` decides which namespace is listed, and one that names none lists them all. The objects are under `items`, so `length(@)` alone counts the fields of the answer. An empty list is no error.
forms: [decide, denied, choose]
common:
  name: require-network-policy
  rule: count
  match: {any: [{resources: {kinds: [$apps1], operations: [CREATE]}}]}
  validate: {failureAction: Enforce, deny: {conditions: {all: [{key: "{{ found }}", operator: Equals, value: 0}]}}}
  cluster: |
    apiVersion: networking.k8s.io/v1
    kind: NetworkPolicy
    metadata: {name: deny-all, namespace: $ns1}
    spec: {podSelector: {}}
    ---
    apiVersion: networking.k8s.io/v1
    kind: NetworkPolicy
    metadata: {name: deny-all, namespace: $ns2}
    spec: {podSelector: {}}
right: {context: [{name: found, apiCall: {urlPath: "/apis/networking.k8s.io/v1/namespaces/{{ request.namespace }}/networkpolicies", jmesPath: items | length(@)}}]}
mistakes:
- policy: {context: [{name: found, apiCall: {urlPath: /apis/networking.k8s.io/v1/networkpolicies, jmesPath: items | length(@)}}]}
- policy: {context: [{name: found, apiCall: {urlPath: "/apis/networking.k8s.io/v1/namespaces/{{ request.namespace }}/networkpolicies", jmesPath: length(@)}}]}
- breaks: 1
  policy: {context: [{name: found, apiCall: {urlPath: "/apis/networking.k8s.io/v1/namespaces/{{ request.name }}/networkpolicies", jmesPath: items | length(@)}}]}
requests:
- {do: CREATE $apps1 $ns3/$app1, want: denied}
- {do: CREATE $apps1 $ns1/$app2, want: allowed}
- {do: CREATE $apps1 $ns2/$app3, want: allowed}
- {do: CREATE $apps1 $ns1-$env1/$app4, want: denied}
