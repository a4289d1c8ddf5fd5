need: "Deny a new $apps1 if the ConfigMap `release` in its namespace holds `state: frozen`. The rule denies when `{{ state }}` is `frozen`. `$ns1` has `frozen`, `$ns2` has `open`, and no other namespace has the ConfigMap."
point: A call for one object is an error where that does not exist, and only the entry's `default` covers that. A `jmesPath` runs only on an answer, so its `||` does not. One object has no `items`.
forms: [decide, status, denied, choose]
common:
  name: release-freeze
  rule: check-state
  match: {any: [{resources: {kinds: [$apps1], operations: [CREATE]}}]}
  validate: {failureAction: Enforce, deny: {conditions: {all: [{key: "{{ state }}", operator: Equals, value: frozen}]}}}
  cluster: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: release, namespace: $ns1}
    data: {state: frozen}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: release, namespace: $ns2}
    data: {state: open}
right: {context: [{name: state, apiCall: {urlPath: "/api/v1/namespaces/{{ request.namespace }}/configmaps/release", jmesPath: data.state, default: open}}]}
mistakes:
- breaks: 2
  policy: {context: [{name: state, apiCall: {urlPath: "/api/v1/namespaces/{{ request.namespace }}/configmaps/release", jmesPath: data.state || 'open'}}]}
- policy: {context: [{name: state, apiCall: {urlPath: "/api/v1/namespaces/{{ request.namespace }}/configmaps/release", jmesPath: "items[0].data.state || 'open'", default: open}}]}
- policy: {context: [{name: state, apiCall: {urlPath: "/api/v1/namespaces/{{ request.name }}/configmaps/release", jmesPath: data.state, default: open}}]}
requests:
- {do: CREATE $apps1 $ns1/$app1, want: denied}
- {do: CREATE $apps1 $ns2/$app2, want: allowed}
- {do: CREATE $apps1 $ns3/$app3, want: allowed}
- {do: CREATE $apps1 $ns1-$env1/$app4, want: allowed}
