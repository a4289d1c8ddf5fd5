title: Closed by default
topic: generate
level: easy
goal: "Each Namespace that has the label `tenant`, with any value, should hold a NetworkPolicy `closed`, with the `spec` that is written here. That includes one that gets the label later. No other Namespace should get it."
common: {name: closed-by-default, rule: deny-ingress}
start:
  match: {any: [{resources: {kinds: [NetworkPolicy]}}]}
  generate: {apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, name: closed, namespace: default, data: {spec: {podSelector: {}, policyTypes: [Ingress]}}}
hints:
- "`match` selects the trigger, and not what is to be made."
- "Match `Namespace`, with a `selector` whose `matchExpressions` has the key `tenant` and the operator `Exists`."
- "The downstream goes into the trigger: `namespace: \"{{ request.object.metadata.name }}\"`."
moral: "`match` says when, and `generate` says what and where."
requests:
- {do: CREATE Namespace shop, labels: {tenant: acme}, makes: {NetworkPolicy shop/closed: {spec.podSelector: {}, spec.policyTypes: [Ingress], spec.ingress: null}}, must: "Must get the NetworkPolicy `closed`, which selects every Pod and allows no ingress."}
- {do: UPDATE Namespace billing, labels: {tenant: globex}, oldLabels: {env: prod}, makes: {NetworkPolicy billing/closed: {spec.policyTypes: [Ingress]}}, must: "Must get the NetworkPolicy `closed`."}
- {do: CREATE Namespace monitoring, labels: {env: prod}, want: allowed, makes: {}, must: "It gets no NetworkPolicy."}
- {do: CREATE Service shop/web, labels: {tenant: acme}, makes: {}, must: "Nothing may be generated."}
solution:
  match: {any: [{resources: {kinds: [Namespace], selector: {matchExpressions: [{key: tenant, operator: Exists}]}}}]}
  generate: {apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, name: closed, namespace: "{{ request.object.metadata.name }}", data: {spec: {podSelector: {}, policyTypes: [Ingress]}}}
cheats:
- match: {any: [{resources: {kinds: [Namespace]}}]}
  generate: {apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, name: closed, namespace: "{{ request.object.metadata.name }}", data: {spec: {podSelector: {}, policyTypes: [Ingress]}}}
- match: {any: [{resources: {kinds: [Namespace], selector: {matchLabels: {tenant: acme}}}}]}
  generate: {apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, name: closed, namespace: shop, data: {spec: {podSelector: {}, policyTypes: [Ingress]}}}
