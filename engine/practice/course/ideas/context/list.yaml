need: "The ConfigMap `platform/frozen` holds `namespaces: $ns1,$ns2`, and the entry `frozen` loads it. Deny a new $core1 in those namespaces, and only there."
point: A ConfigMap's values are under `data`, and each is one string. `split` makes a list of one with commas, and `parse_json` of one in JSON. The separator must be exact.
forms: [decide, status, denied, choose]
common:
  name: change-freeze
  rule: frozen-namespaces
  match: {any: [{resources: {kinds: [$core1], operations: [CREATE]}}]}
  context: [{name: frozen, configMap: {name: frozen, namespace: platform}}]
  cluster: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: frozen, namespace: platform}
    data:
      namespaces: $ns1,$ns2
right: {validate: {failureAction: Enforce, deny: {conditions: {all: [{key: "{{ request.namespace }}", operator: AnyIn, value: "{{ split(frozen.data.namespaces, ',') }}"}]}}}}
mistakes:
- policy: {validate: {failureAction: Enforce, deny: {conditions: {all: [{key: "{{ request.namespace }}", operator: AnyIn, value: "{{ frozen.data.namespaces }}"}]}}}}
- breaks: 2
  policy: {validate: {failureAction: Enforce, deny: {conditions: {all: [{key: "{{ request.namespace }}", operator: AnyIn, value: "{{ split(frozen.namespaces, ',') }}"}]}}}}
- breaks: 3
  policy: {validate: {failureAction: Enforce, deny: {conditions: {all: [{key: "{{ request.namespace }}", operator: AnyIn, value: "{{ parse_json(frozen.data.namespaces) }}"}]}}}}
- breaks: 1
  policy: {validate: {failureAction: Enforce, deny: {conditions: {all: [{key: "{{ request.namespace }}", operator: AnyIn, value: "{{ split(frozen.data.namespaces, ', ') }}"}]}}}}
requests:
- {do: CREATE $core1 $ns1/$app1, want: denied}
- {do: CREATE $core1 $ns2/$app2, want: denied}
- {do: CREATE $core1 $ns3/$app3, want: allowed}
- {do: CREATE $core1 $ns1-$env1/$app4, want: allowed}
