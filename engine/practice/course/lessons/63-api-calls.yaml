title: API calls
competency: variables
summary: "`apiCall` reads `urlPath` as Kyverno's ServiceAccount, and `jmesPath` trims the answer. A list is under `items`, and lacks the object being created. A failed call is an error without `default`."
text: |
  An `apiCall` entry asks the API server about other objects. Its `urlPath` is what `kubectl get --raw` takes, and may hold
  variables. Its `jmesPath` runs on the answer, and the result is the variable. A list has its objects under `items`.

  The call sees what is stored. An object that is being created is not there yet, and one that is being updated is
  there in its old form.

  Kyverno calls with its own ServiceAccount, not as the requester. The Helm chart gives it the role
  `view` and a little more, which leaves out your Secrets. A call that is forbidden, or that asks for one object and does not find it, is an error,
  unless the entry has a `default`. A list with nothing in it is no error.

  The call is made again for each request. A `GlobalContextEntry` caches a list, which a `globalReference` entry then reads.
table:
- [To read, "`urlPath`"]
- [One Namespace, "`/api/v1/namespaces/shop`"]
- [The Services in it, "`/api/v1/namespaces/shop/services`"]
- [Those with a label, "`/api/v1/namespaces/shop/services?labelSelector=app=web`"]
- [The Services everywhere, "`/api/v1/services`"]
- [A kind outside the core group, "`/apis/batch/v1/namespaces/shop/jobs`"]
scenario:
  common:
    name: few-services
    rule: count
    match: {any: [{resources: {kinds: [Service], operations: [CREATE]}}]}
    context: [{name: services, apiCall: {urlPath: "/api/v1/namespaces/{{ request.namespace }}/services", jmesPath: items | length(@)}}]
  policy: {validate: {failureAction: Enforce, message: A namespace may have two Services., deny: {conditions: {all: [{key: "{{ services }}", operator: GreaterThan, value: 2}]}}}}
  cluster: |
    apiVersion: v1
    kind: Service
    metadata: {name: web, namespace: shop}
    spec: {ports: [{port: 80}]}
    ---
    apiVersion: v1
    kind: Service
    metadata: {name: cart, namespace: shop}
    spec: {ports: [{port: 80}]}
    ---
    apiVersion: v1
    kind: Service
    metadata: {name: ledger, namespace: billing}
    spec: {ports: [{port: 80}]}
  requests:
  - {do: CREATE Service shop/api, want: pass allowed}
predict:
  ask: The namespace `shop` has two Services, and this is its third. What happens to the request?
  answer: "It is allowed: the rule passes."
  wrong: ["It is denied: the rule fails.", "It is denied: the rule ends in an error."]
task:
  goal: Let a namespace have two Services, and deny the third.
  hints: [The count leaves out the Service that is being created., "Deny when there are two already: `GreaterThanOrEquals`."]
  requests:
  - {do: CREATE Service shop/api, about: beside two others, want: denied}
  - {do: CREATE Service billing/api, about: beside one other, want: allowed}
  - {do: CREATE Service search/api, about: as the first there, want: allowed}
  solution: {validate: {failureAction: Enforce, message: A namespace may have two Services., deny: {conditions: {all: [{key: "{{ services }}", operator: GreaterThanOrEquals, value: 2}]}}}}
questions:
- id: path-of-a-group
  ask: Which `urlPath` lists the Ingresses in `shop`?
  answer: "`/apis/networking.k8s.io/v1/namespaces/shop/ingresses`"
  wrong: ["`/api/v1/namespaces/shop/ingresses`", "`/apis/networking.k8s.io/v1/ingresses/namespaces/shop`", "`/apis/networking.k8s.io/v1/namespaces/shop/Ingress`"]
  why: "`/api/v1` is only the core group. Any other is under `/apis/GROUP/VERSION`, then comes the namespace, and last the plural in lower case."
  scenario:
    policy:
      name: free-name
      rule: not-an-ingress
      match: {any: [{resources: {kinds: [Service], operations: [CREATE]}}]}
      context: [{name: ingresses, apiCall: {urlPath: /apis/networking.k8s.io/v1/namespaces/shop/ingresses, jmesPath: "items[].metadata.name"}}]
      validate: {failureAction: Enforce, message: An Ingress has this name., deny: {conditions: {all: [{key: "{{ request.name }}", operator: AnyIn, value: "{{ ingresses }}"}]}}}
    cluster: |
      apiVersion: networking.k8s.io/v1
      kind: Ingress
      metadata: {name: storefront, namespace: shop}
      spec: {defaultBackend: {service: {name: web, port: {number: 80}}}}
    requests: [{do: CREATE Service shop/storefront, want: fail}, {do: CREATE Service shop/web, want: pass}]
- id: call-permissions
  ask: Kyverno has its default roles. A cluster administrator creates a Service, and a rule's `apiCall` reads a Secret beside it. What does the call give?
  answer: An error, since Kyverno may not read it.
  wrong: ["The Secret, since the requester may read it.", "The Secret, since Kyverno may read everything.", "The Secret's metadata, without its data."]
  why: The call is made by Kyverno's admission controller. To let it read Secrets, aggregate a ClusterRole to that controller's own.
  scenario:
    policy:
      name: require-token
      rule: check-secret
      match: {any: [{resources: {kinds: [Service], operations: [CREATE]}}]}
      context: [{name: secretType, apiCall: {urlPath: "/api/v1/namespaces/{{ request.namespace }}/secrets/token", jmesPath: type}}]
      validate: {failureAction: Enforce, deny: {conditions: {all: [{key: "{{ secretType }}", operator: NotEquals, value: Opaque}]}}}
    cluster: |
      apiVersion: v1
      kind: Secret
      metadata: {name: token, namespace: shop}
      type: Opaque
    requests: [{do: CREATE Service shop/web, by: dana, groups: ["system:masters"], want: error denied}]
- id: call-default
  ask: A Service is created in a namespace that has no ConfigMap `settings`. What is `mode`?
  show: true
  answer: "`strict`, as it is written."
  wrong: ["Null, since `data.mode` finds nothing in the default.", "An error, since the API server answers 404.", "An empty string."]
  why: A `default` stands in for a call that fails, and does not go through `jmesPath`. So write it in the shape of the final value.
  scenario:
    common:
      name: label-mode
      rule: from-settings
      match: {any: [{resources: {kinds: [Service]}}]}
      mutate: {patchStrategicMerge: {metadata: {labels: {mode: "{{ mode }}"}}}}
    policy:
      context: [{name: mode, apiCall: {urlPath: "/api/v1/namespaces/{{ request.namespace }}/configmaps/settings", jmesPath: data.mode, default: strict}}]
    cluster: |
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: settings, namespace: sandbox}
      data: {mode: relaxed}
    requests: [{do: CREATE Service shop/web, has: {metadata.labels.mode: strict}}, {do: CREATE Service sandbox/web, has: {metadata.labels.mode: relaxed}}]
