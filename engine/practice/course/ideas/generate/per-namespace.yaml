need: Put a ConfigMap `contact` into each Namespace. Its `team` is the Namespace's label `team`, or `$fallback1` if there is none.
point: A CREATE or an UPDATE triggers the rule, and only what is in braces is read from the trigger. If a variable has no value and no default, the rule gives an error and makes nothing.
forms: [made, made, status, choose]
look: [data]
words: {fallback: [unassigned, unknown, nobody]}
common: {name: namespace-contact, rule: write-contact, match: {any: [{resources: {kinds: [Namespace]}}]}}
right:
  generate: {apiVersion: v1, kind: ConfigMap, name: contact, namespace: "{{ request.object.metadata.name }}", data: {data: {team: "{{ request.object.metadata.labels.team || '$fallback1' }}"}}}
mistakes:
- breaks: 1
  policy:
    generate: {apiVersion: v1, kind: ConfigMap, name: contact, namespace: "{{ request.object.metadata.name }}", data: {data: {team: "{{ request.object.metadata.labels.team }}"}}}
- breaks: 0
  policy:
    generate: {apiVersion: v1, kind: ConfigMap, name: contact, namespace: "{{ request.object.metadata.name }}", data: {data: {team: "request.object.metadata.labels.team"}}}
- breaks: 0
  policy:
    generate: {apiVersion: v1, kind: ConfigMap, name: "{{ request.object.metadata.name }}", namespace: default, data: {data: {team: "{{ request.object.metadata.labels.team || '$fallback1' }}"}}}
- breaks: 2
  policy:
    generate: {apiVersion: v1, kind: ConfigMap, name: contact, namespace: "{{ request.object.metadata.name }}", data: {data: {team: "{{ request.object.metadata.annotations.team || '$fallback1' }}"}}}
requests:
- {do: CREATE Namespace $ns1, by: $user1, labels: {team: $group1}, makes: {ConfigMap $ns1/contact: {data.team: $group1}}}
- {do: CREATE Namespace $ns2, by: $user1, labels: {env: $env1}, makes: {ConfigMap $ns2/contact: {data.team: $fallback1}}}
- {do: CREATE Namespace $ns3, by: $user2, labels: {env: $env2}, annotations: {team: $group2}, makes: {ConfigMap $ns3/contact: {data.team: $fallback1}}}
- {do: DELETE Namespace $ns4, by: $user2, labels: {team: $group1}, makes: {}}
