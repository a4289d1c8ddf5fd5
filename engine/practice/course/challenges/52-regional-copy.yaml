title: The copy for the region
topic: clone
level: medium
goal: "`platform` has a ConfigMap of endpoints for each region: see Cluster. Give each Namespace a copy of the one that its label `region` names, always called `endpoints`. A Namespace without the label is in `eu`."
common: {name: regional-endpoints, rule: copy-endpoints, match: {any: [{resources: {kinds: [Namespace]}}]}}
cluster: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: endpoints-eu, namespace: platform}
  data: {queue: queue.eu.example.com}
  ---
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: endpoints-us, namespace: platform}
  data: {queue: queue.us.example.com}
  ---
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: endpoints-ap, namespace: platform}
  data: {queue: broker.ap.example.com, cache: cache.ap.example.com}
start:
  generate: {namespace: "{{ request.object.metadata.name }}", cloneList: {namespace: platform, kinds: [v1/ConfigMap]}}
hints:
- "`cloneList` cannot rename a copy. Use `clone`, with an `apiVersion`, a `kind` and a `name` beside it."
- "The source's `name` can hold a variable: `endpoints-{{ request.object.metadata.labels.region || 'eu' }}`."
moral: A variable can choose a clone's source. Kyverno then warns that `synchronize` may go wrong, so where the copies must stay in step, write a rule for each source.
requests:
- {do: CREATE Namespace shop, labels: {region: us}, makes: {ConfigMap shop/endpoints: {data: {queue: queue.us.example.com}}}, must: "Must get a copy of `endpoints-us`, named `endpoints`."}
- {do: CREATE Namespace search, labels: {region: ap}, makes: {ConfigMap search/endpoints: {data: {queue: broker.ap.example.com, cache: cache.ap.example.com}}}, must: "Must get a copy of `endpoints-ap`, named `endpoints`."}
- {do: UPDATE Namespace media, labels: {region: eu}, makes: {ConfigMap media/endpoints: {data: {queue: queue.eu.example.com}}}, must: "Must get a copy of `endpoints-eu`, named `endpoints`."}
- {do: CREATE Namespace billing, labels: {env: prod}, makes: {ConfigMap billing/endpoints: {data: {queue: queue.eu.example.com}}}, must: "Must get a copy of `endpoints-eu`, named `endpoints`."}
- {do: CREATE Service shop/web, labels: {region: us}, makes: {}, must: "Nothing may be copied."}
solution:
  generate: {apiVersion: v1, kind: ConfigMap, name: endpoints, namespace: "{{ request.object.metadata.name }}", clone: {namespace: platform, name: "endpoints-{{ request.object.metadata.labels.region || 'eu' }}"}}
cheats:
- generate: {apiVersion: v1, kind: ConfigMap, name: endpoints, namespace: "{{ request.object.metadata.name }}", clone: {namespace: platform, name: "endpoints-{{ request.object.metadata.labels.region }}"}}
- generate: {apiVersion: v1, kind: ConfigMap, name: endpoints, namespace: "{{ request.object.metadata.name }}", data: {data: {queue: "queue.{{ request.object.metadata.labels.region || 'eu' }}.example.com"}}}
