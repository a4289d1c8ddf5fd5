need: Keep a ConfigMap `contact` in each Namespace, whose `team` is always the Namespace's label `team`, or else `unassigned`.
point: With `synchronize`, an update of the trigger makes the downstream anew. Without it, a downstream that exists keeps what it has.
forms: [made, made, choose]
look: [data]
common:
  name: namespace-contact
  rule: write-contact
  match: {any: [{resources: {kinds: [Namespace]}}]}
  cluster: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: contact, namespace: $ns1}
    data: {team: $group1}
right:
  generate: {apiVersion: v1, kind: ConfigMap, name: contact, namespace: "{{ request.object.metadata.name }}", synchronize: true, data: {data: {team: "{{ request.object.metadata.labels.team || 'unassigned' }}"}}}
mistakes:
- breaks: 0
  policy:
    generate: {apiVersion: v1, kind: ConfigMap, name: contact, namespace: "{{ request.object.metadata.name }}", data: {data: {team: "{{ request.object.metadata.labels.team || 'unassigned' }}"}}}
- breaks: 1
  policy:
    generate: {apiVersion: v1, kind: ConfigMap, name: contact, namespace: "{{ request.object.metadata.name }}", generateExisting: true, data: {data: {team: "{{ request.object.metadata.labels.team || 'unassigned' }}"}}}
- breaks: 0
  policy:
    generate: {apiVersion: v1, kind: ConfigMap, name: contact, namespace: "{{ request.object.metadata.name }}", synchronize: true, data: {data: {team: "{{ request.object.metadata.annotations.team || 'unassigned' }}"}}}
- breaks: 1
  policy:
    generate: {apiVersion: v1, kind: ConfigMap, name: contact, namespace: "{{ request.object.metadata.name }}", synchronize: true, data: {data: {team: "{{ request.object.metadata.labels.team }}"}}}
requests:
- {do: UPDATE Namespace $ns1, by: $user1, labels: {team: $group2}, oldLabels: {team: $group1}, makes: {ConfigMap $ns1/contact: {data.team: $group2}}}
- {do: UPDATE Namespace $ns1, by: $user1, labels: {env: $env1}, oldLabels: {env: $env1, team: $group1}, makes: {ConfigMap $ns1/contact: {data.team: unassigned}}}
- {do: CREATE Namespace $ns2, by: $user2, labels: {team: $group3}, makes: {ConfigMap $ns2/contact: {data.team: $group3}}}
- {do: CREATE Service $ns1/$app1, by: $user2, labels: {team: $group2}, makes: {}}
