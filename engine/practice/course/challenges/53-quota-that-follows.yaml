title: A quota that follows
topic: synchronize
level: medium
goal: The quota `pods` of a Namespace should always be what its label `max-pods` says, and 10 where there is no such label. But `shop` has changed its label, and its quota has stayed as it was.
common: {name: pod-quota, rule: write-quota}
cluster: |
  apiVersion: v1
  kind: ResourceQuota
  metadata: {name: pods, namespace: shop}
  spec:
    hard: {pods: "20"}
start:
  match: {any: [{resources: {kinds: [Namespace], operations: [CREATE]}}]}
  generate:
    apiVersion: v1
    kind: ResourceQuota
    name: pods
    namespace: "{{ request.object.metadata.name }}"
    generateExisting: true
    data: {spec: {hard: {pods: '{{ request.object.metadata.labels."max-pods" }}'}}}
hints:
- "Two things keep an update from reaching the quota: one is in `match`, and one is missing from `generate`."
- "Remove `operations`, and add `synchronize: true`."
- "For the default, write `\"{{ request.object.metadata.labels.\\\"max-pods\\\" || '10' }}\"`."
moral: To follow its trigger, a rule must see the trigger's updates, and be allowed to overwrite what it has made.
requests:
- {do: UPDATE Namespace shop, labels: {max-pods: "50"}, oldLabels: {max-pods: "20"}, makes: {ResourceQuota shop/pods: {to_string(spec.hard.pods): "50"}}, must: "Its quota must become 50 Pods."}
- {do: UPDATE Namespace shop, labels: {env: prod}, oldLabels: {env: prod, max-pods: "20"}, makes: {ResourceQuota shop/pods: {to_string(spec.hard.pods): "10"}}, must: "Its quota must become 10 Pods."}
- {do: CREATE Namespace billing, labels: {max-pods: "30"}, makes: {ResourceQuota billing/pods: {to_string(spec.hard.pods): "30"}}, must: "Must get a quota of 30 Pods."}
- {do: CREATE Namespace search, labels: {env: dev}, makes: {ResourceQuota search/pods: {to_string(spec.hard.pods): "10"}}, must: "Must get a quota of 10 Pods."}
- {do: CREATE Service shop/web, labels: {max-pods: "99"}, makes: {}, must: "Nothing may be generated."}
solution:
  match: {any: [{resources: {kinds: [Namespace]}}]}
  generate:
    apiVersion: v1
    kind: ResourceQuota
    name: pods
    namespace: "{{ request.object.metadata.name }}"
    generateExisting: true
    synchronize: true
    data: {spec: {hard: {pods: "{{ request.object.metadata.labels.\"max-pods\" || '10' }}"}}}
cheats:
- match: {any: [{resources: {kinds: [Namespace]}}]}
  generate: {apiVersion: v1, kind: ResourceQuota, name: pods, namespace: "{{ request.object.metadata.name }}", synchronize: true, data: {spec: {hard: {pods: '{{ request.object.metadata.labels."max-pods" }}'}}}}
- match: {any: [{resources: {kinds: [Namespace]}}]}
  generate: {apiVersion: v1, kind: ResourceQuota, name: pods, namespace: "{{ request.object.metadata.name }}", generateExisting: true, data: {spec: {hard: {pods: "{{ request.object.metadata.labels.\"max-pods\" || '10' }}"}}}}
