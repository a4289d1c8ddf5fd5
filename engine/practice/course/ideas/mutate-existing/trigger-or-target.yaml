need: When a Service is created in `$ns1`, copy its label `owner` to the label `contact` of the ConfigMap `on-call` there.
point: "`request.object` is the trigger, and `target` is the object that is patched. Anchors read the target too. A variable that fails does not block the trigger: it only leaves the target as it was."
forms: [made, choose]
look: [metadata.labels]
common:
  name: track-contact
  rule: copy-owner
  match: {any: [{resources: {kinds: [Service], namespaces: [$ns1], operations: [CREATE]}}]}
  cluster: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: on-call, namespace: $ns1, labels: {contact: $user1, owner: $user2}}}
right:
  mutate:
    targets: [{apiVersion: v1, kind: ConfigMap, namespace: $ns1, name: on-call}]
    patchStrategicMerge: {metadata: {labels: {contact: "{{ request.object.metadata.labels.owner }}"}}}
mistakes:
- policy:
    mutate:
      targets: [{apiVersion: v1, kind: ConfigMap, namespace: $ns1, name: on-call}]
      patchStrategicMerge: {metadata: {labels: {contact: "{{ target.metadata.labels.owner }}"}}}
- policy:
    mutate:
      targets: [{apiVersion: v1, kind: ConfigMap, namespace: $ns1, name: on-call}]
      patchStrategicMerge: {metadata: {labels: {+(contact): "{{ request.object.metadata.labels.owner }}"}}}
- policy:
    mutate:
      targets: [{apiVersion: v1, kind: ConfigMap, namespace: $ns1, name: on-call}]
      patchStrategicMerge: {metadata: {labels: {contact: "{{ request.object.metadata.labels.contact }}"}}}
requests:
- {do: CREATE Service $ns1/$app1, labels: {owner: $user3}, makes: {ConfigMap $ns1/on-call: {metadata.labels.contact: $user3}}}
- {do: CREATE Service $ns1/$app2, labels: {contact: $user4, owner: $user5}, makes: {ConfigMap $ns1/on-call: {metadata.labels.contact: $user5}}}
- {do: CREATE Service $ns1/$app3, labels: {contact: $user6, owner: $user1}, makes: {}}
- {do: CREATE Service $ns2/$app4, labels: {owner: $user3}, makes: {}}
