title: One load balancer each
topic: api-calls
level: hard
goal: "A namespace may have one Service of the type `LoadBalancer`. Deny a create or an update that would give it a second. The one that it has must stay editable, and other types are not limited. Services come and go, so ask the API server."
cluster: |
  apiVersion: v1
  kind: Service
  metadata: {name: storefront, namespace: shop}
  spec: {type: LoadBalancer, ports: [{port: 80}]}
  ---
  apiVersion: v1
  kind: Service
  metadata: {name: cart, namespace: shop}
  spec: {type: ClusterIP, ports: [{port: 80}]}
  ---
  apiVersion: v1
  kind: Service
  metadata: {name: ledger, namespace: billing}
  spec: {type: ClusterIP, ports: [{port: 80}]}
  ---
  apiVersion: v1
  kind: Service
  metadata: {name: query, namespace: search}
  spec: {type: LoadBalancer, ports: [{port: 80}]}
  ---
  apiVersion: v1
  kind: Service
  metadata: {name: lobby, namespace: games}
  spec: {type: LoadBalancer, ports: [{port: 80}]}
  ---
  apiVersion: v1
  kind: Service
  metadata: {name: relay, namespace: mail}
  spec: {type: LoadBalancer, ports: [{port: 80}]}
common:
  name: one-load-balancer
  rule: count
  match: {any: [{resources: {kinds: [Service], operations: [CREATE, UPDATE]}}]}
  preconditions: {all: [{key: "{{ request.object.spec.type }}", operator: Equals, value: LoadBalancer}]}
start:
  context: [{name: others, apiCall: {urlPath: /api/v1/services, jmesPath: items | length(@)}}]
  validate: {failureAction: Enforce, message: This namespace has a load balancer already., deny: {conditions: {all: [{key: "{{ others }}", operator: GreaterThan, value: 1}]}}}
hints:
- List only the request's namespace, and filter `items` by `spec.type`.
- On a create the list lacks this Service, and on an update it has it. Count only those with another name, and deny if there is any.
- "A `jmesPath` runs on the answer, which has no `request`. Put the name in as text: `metadata.name != '{{ request.name }}'`."
moral: Count the others. Then a create and an update need the same condition.
requests:
- {do: CREATE Service billing/gateway, type: LoadBalancer, want: allowed}
- {do: CREATE Service shop/admin, type: LoadBalancer, want: denied}
- {do: CREATE Service shop/search, type: NodePort, want: allowed}
- {do: CREATE Service media/stream, type: LoadBalancer, want: allowed}
- {do: UPDATE Service shop/storefront, type: LoadBalancer, labels: {tier: edge}, oldLabels: {}, want: allowed}
- {do: UPDATE Service shop/cart, type: LoadBalancer, oldContent: {spec: {type: ClusterIP, ports: [{port: 80}]}}, about: that was of the type `ClusterIP`, want: denied}
- {do: UPDATE Service billing/ledger, type: LoadBalancer, oldContent: {spec: {type: ClusterIP, ports: [{port: 80}]}}, about: that was of the type `ClusterIP`, want: allowed}
- {do: CREATE Service search/storefront, type: LoadBalancer, want: denied}
- {do: UPDATE Service search/query, type: LoadBalancer, labels: {tier: edge}, oldLabels: {}, want: allowed}
- {do: CREATE Service games/chat, type: LoadBalancer, want: denied}
- {do: UPDATE Service games/lobby, type: LoadBalancer, labels: {tier: edge}, oldLabels: {}, want: allowed}
- {do: CREATE Service mail/inbox, type: LoadBalancer, want: denied}
solution:
  context:
  - name: others
    apiCall:
      urlPath: "/api/v1/namespaces/{{ request.namespace }}/services"
      jmesPath: >-
        items[?spec.type == 'LoadBalancer' && metadata.name != '{{ request.name }}'] | length(@)
  validate: &anyOther {failureAction: Enforce, message: This namespace has a load balancer already., deny: {conditions: {all: [{key: "{{ others }}", operator: GreaterThan, value: 0}]}}}
cheats:
- validate:
    failureAction: Enforce
    deny: {conditions: {all: [{key: "{{ request.namespace }}", operator: Equals, value: shop}, {key: "{{ request.name }}", operator: NotEquals, value: storefront}]}}
- context: [{name: others, apiCall: {urlPath: "/api/v1/namespaces/{{ request.namespace }}/services", jmesPath: "items[?spec.type == 'LoadBalancer'] | length(@)"}}]
  validate: *anyOther
- context: [{name: others, apiCall: {urlPath: "/api/v1/namespaces/{{ request.namespace }}/services", jmesPath: "items[?spec.type == 'LoadBalancer' && metadata.name != request.name] | length(@)"}}]
  validate: *anyOther
- context: [{name: others, apiCall: {urlPath: /api/v1/services, jmesPath: "items[?spec.type == 'LoadBalancer' && metadata.name != '{{ request.name }}'] | length(@)"}}]
  validate: *anyOther
- context: [{name: others, apiCall: {urlPath: "/api/v1/namespaces/{{ request.namespace }}/services", jmesPath: "items[?metadata.name != '{{ request.name }}'] | length(@)"}}]
  validate: *anyOther
