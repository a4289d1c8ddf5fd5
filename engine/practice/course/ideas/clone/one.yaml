need: "Copy the ConfigMap `$source1-v2` of `$tools1` into each Namespace that is labelled `env: $env1`, as `$source1`."
point: "`clone` names the source, and the `name` and `namespace` beside it name the copy. A source that does not exist is an error, and nothing is made."
forms: [made, made, status, choose]
look: [data]
words: {source: [proxy, ca-bundle, endpoints, log-format]}
common:
  name: shared-settings
  rule: copy-settings
  match: {any: [{resources: {kinds: [Namespace], selector: {matchLabels: {env: $env1}}}}]}
  cluster: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: $source1, namespace: $tools1}
    data: {edition: first}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: $source1-v2, namespace: $tools1}
    data: {edition: second}
right:
  generate: {apiVersion: v1, kind: ConfigMap, name: $source1, namespace: "{{ request.object.metadata.name }}", clone: {namespace: $tools1, name: $source1-v2}}
mistakes:
- breaks: 0
  policy:
    generate: {apiVersion: v1, kind: ConfigMap, name: $source1-v2, namespace: "{{ request.object.metadata.name }}", clone: {namespace: $tools1, name: $source1}}
- breaks: 0
  policy:
    generate: {apiVersion: v1, kind: ConfigMap, name: $source1-v2, namespace: $tools1, clone: {namespace: "{{ request.object.metadata.name }}", name: $source1}}
- breaks: 1
  policy:
    generate: {apiVersion: v1, kind: ConfigMap, name: $source1, namespace: "{{ request.object.metadata.name }}", clone: {namespace: $tools1, name: $source1}}
- breaks: 1
  policy:
    generate: {apiVersion: v1, kind: ConfigMap, name: $source1, namespace: "{{ request.object.metadata.name }}", clone: {namespace: default, name: $source1-v2}}
requests:
- {do: CREATE Namespace $ns1, by: $user1, labels: {env: $env1}, makes: {ConfigMap $ns1/$source1: {data.edition: second}}}
- {do: UPDATE Namespace $ns2, by: $user1, labels: {env: $env1}, oldLabels: {env: $env2}, makes: {ConfigMap $ns2/$source1: {data.edition: second}}}
- {do: CREATE Namespace $ns3, by: $user2, labels: {env: $env2}, makes: {}}
- {do: DELETE Namespace $ns4, by: $user2, labels: {env: $env1}, makes: {}}
