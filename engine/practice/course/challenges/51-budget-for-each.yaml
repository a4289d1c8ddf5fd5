title: A budget for each
topic: generate
level: hard
goal: "Each Deployment with two or more replicas should get a PodDisruptionBudget beside it, when it is created or updated. The budget is named like `web-budget` for `web`, has `maxUnavailable: 1`, and has the same `selector` as the Deployment, whatever that says."
common: {name: disruption-budgets, rule: write-budget, match: {any: [{resources: {kinds: [Deployment]}}]}}
cluster: |
  backgroundController:
    rbac:
      clusterRole:
        extraResources:
        - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [get, create, update, delete]}
start:
  generate:
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    name: budget
    namespace: "{{ request.namespace }}"
    data: {spec: {maxUnavailable: 1, selector: {matchLabels: {app: "{{ request.object.metadata.name }}"}}}}
hints:
- "A variable can be part of a text: `\"{{ request.object.metadata.name }}-budget\"`."
- "A variable that is a whole value keeps its type, so `\"{{ request.object.spec.selector }}\"` gives the map."
- "`match` cannot read `spec`. Test `request.object.spec.replicas` in a precondition, with `GreaterThan`."
moral: Where one namespace has many triggers, the downstream's name must come from its trigger. So should all that the trigger already says.
requests:
- {do: CREATE Deployment shop/web, replicas: 3, makes: {PodDisruptionBudget shop/web-budget: {spec.maxUnavailable: 1, spec.selector: {matchLabels: {app: web}}}}, must: "Must get `web-budget`, with `maxUnavailable: 1` and the selector `app: web`."}
- {do: UPDATE Deployment billing/ledger, replicas: 2, makes: {PodDisruptionBudget billing/ledger-budget: {spec.selector: {matchLabels: {app: ledger}}}}, must: "Must get `ledger-budget`, with the selector `app: ledger`."}
- do: CREATE Deployment shop/cart
  content:
    spec:
      replicas: 4
      selector: {matchLabels: {component: cart}, matchExpressions: [{key: track, operator: Exists}]}
      template: {metadata: {labels: {component: cart, track: stable, version: v2}}, spec: {containers: [{name: app, image: "nginx:1.27"}]}}
  about: with 4 replicas, and a selector that has both `matchLabels` and `matchExpressions`
  makes: {PodDisruptionBudget shop/cart-budget: {spec.selector: {matchLabels: {component: cart}, matchExpressions: [{key: track, operator: Exists}]}}}
  must: "Must get `cart-budget`, with that whole selector."
- {do: CREATE Deployment shop/mailer, replicas: 1, want: allowed, makes: {}, must: "It gets no budget."}
- {do: CREATE StatefulSet shop/db, replicas: 3, makes: {}, must: "Must get no budget."}
solution:
  preconditions: {all: [{key: "{{ request.object.spec.replicas }}", operator: GreaterThan, value: 1}]}
  generate:
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    name: "{{ request.object.metadata.name }}-budget"
    namespace: "{{ request.namespace }}"
    data: {spec: {maxUnavailable: 1, selector: "{{ request.object.spec.selector }}"}}
cheats:
- preconditions: {all: [{key: "{{ request.object.spec.replicas }}", operator: GreaterThan, value: 1}]}
  generate:
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    name: "{{ request.object.metadata.name }}-budget"
    namespace: "{{ request.namespace }}"
    data: {spec: {maxUnavailable: 1, selector: {matchLabels: "{{ request.object.spec.template.metadata.labels }}"}}}
- preconditions: {all: [{key: "{{ request.object.spec.replicas }}", operator: GreaterThan, value: 2}]}
  generate:
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    name: "{{ request.object.metadata.name }}-budget"
    namespace: "{{ request.namespace }}"
    data: {spec: {maxUnavailable: 1, selector: "{{ request.object.spec.selector }}"}}
