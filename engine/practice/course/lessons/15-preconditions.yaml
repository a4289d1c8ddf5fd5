title: Preconditions and `skip`
competency: preconditions
summary: Preconditions run after `match` and `exclude`, and can read any field. False is a `skip`. A missing key is an error, so give it a default with `||`.
text: |
  `match` sees kinds, operations, names, namespaces, labels, annotations and identity. To select by
  anything else, such as a replica count or a Service's type, use `preconditions`. Each has a `key`, an `operator` and a `value`, and they are
  grouped under `any` or `all`. Here, unlike in `match`, you may use both, and both must hold.

  Preconditions run only on requests that `match` and `exclude` have selected. When they are false, the
  body does not run and Kyverno records a `skip`. An excluded request leaves no record at all.

  A key that the object lacks is not false. It is an error, which by default blocks the request under
  `Enforce`, and in a mutate rule. Give optional fields a default: `{{ request.object.metadata.labels.tier || '' }}`.

  The object is not quite your manifest. The API server has filled in its defaults first, so a Deployment
  always has `replicas`. It has also dropped most fields that are `false` or empty, so `hostNetwork: false` is missing.
scenario:
  policy:
    match: {any: [{resources: {kinds: [Deployment]}}]}
    preconditions: {all: [{key: "{{ request.object.metadata.labels.tier }}", operator: Equals, value: critical}]}
  requests:
  - {do: CREATE Deployment shop/web, labels: {app: web}, want: error}
task:
  goal: "Only Deployments labelled `tier: critical` are to be checked. One without the label should be skipped, like one with another tier."
  hints: ["Add `|| ''` inside the braces, after the path."]
  requests:
  - {do: CREATE Deployment shop/web, labels: {app: web}, want: skipped}
  - {do: CREATE Deployment shop/cache, labels: {tier: batch}, want: skipped}
  - {do: CREATE Deployment shop/checkout, labels: {tier: critical}, want: applies}
  - {do: UPDATE Deployment shop/cart, labels: {tier: critical}, want: applies}
  - {do: CREATE Service shop/checkout, labels: {tier: critical}, want: spared}
  solution:
    match: {any: [{resources: {kinds: [Deployment]}}]}
    preconditions: {all: [{key: "{{ request.object.metadata.labels.tier || '' }}", operator: Equals, value: critical}]}
differences:
- id: object-of-a-deletion
  guides: "`{{ request.object }}` is null on a DELETE, so a rule must read `request.oldObject`."
  kyverno: The API server sends no object, and in a `ClusterPolicy`'s variables Kyverno reads the old one in its place. CEL's `object` gets no such help.
  safe: Read `request.oldObject` on a DELETE. It is right either way.
  scenario:
    policy:
      body: restrict-access
      match: {any: [{resources: {kinds: [Secret], operations: [DELETE]}}]}
      preconditions: {all: [{key: "{{ request.object.metadata.labels.keep || '' }}", operator: Equals, value: forever}]}
    requests: [{do: DELETE Secret shop/token, labels: {keep: forever}, want: applies denied}]
questions:
- id: false-precondition
  ask: A request matches a rule, and the rule's precondition is false. What is the rule's result?
  answer: "`skip`"
  wrong: ["`pass`", "`fail`", "`error`"]
  why: The body never ran, so the object neither passed nor failed.
  scenario:
    policy: {match: {any: [{resources: {kinds: [Service]}}]}, preconditions: {all: [{key: "{{ request.object.spec.type }}", operator: Equals, value: LoadBalancer}]}}
    requests: [{do: CREATE Service shop/web, type: ClusterIP, want: skipped skip reported-skip}]
- id: missing-key
  ask: This rule enforces. A Service without the label `env` is created. What happens?
  show: true
  answer: The rule gives an error, and the request is blocked.
  wrong: ["The rule is skipped, and the request is allowed.", "The rule does not match, and the request is allowed.", "The label counts as empty, and the rule's body runs."]
  why: "A variable that cannot be resolved is an error, which blocks under the default `failurePolicy: Fail`. `|| ''` makes it an empty string."
  scenario:
    policy: {match: {any: [{resources: {kinds: [Service]}}]}, preconditions: {all: [{key: "{{ request.object.metadata.labels.env }}", operator: NotEquals, value: dev}]}}
    requests: [{do: CREATE Service shop/web, labels: {app: web}, want: error denied}]
- id: defaulted-field
  ask: A Deployment is created from a manifest that leaves `replicas` out. What does this rule do?
  show: true
  answer: It is skipped.
  wrong: [It gives an error., It applies., It does not match.]
  why: The API server sets `replicas` to 1 before it calls Kyverno, so the key is there and the condition is false. Kyverno's CLI reads the manifest as written, and gives an error.
  scenario:
    policy: {match: {any: [{resources: {kinds: [Deployment]}}]}, preconditions: {all: [{key: "{{ request.object.spec.replicas }}", operator: GreaterThan, value: 1}]}}
    requests: [{do: CREATE Deployment shop/web, replicas: unset, want: skipped}]
- id: precondition-cannot-widen
  ask: A ConfigMap is created in `shop`, so the precondition would be true. What happens?
  show: true
  answer: The rule does not match.
  wrong: [The rule applies., The rule is skipped., The rule gives an error.]
  why: Preconditions only narrow. They are never evaluated for a request that `match` has left out.
  scenario:
    policy: {match: {any: [{resources: {kinds: [Secret]}}]}, preconditions: {any: [{key: "{{ request.namespace }}", operator: Equals, value: shop}]}}
    requests: [{do: CREATE ConfigMap shop/settings, want: not-matched}]
- id: any-and-all-conditions
  ask: A `preconditions` block has both `any` and `all`. When does it hold?
  answer: When one of `any` and every one of `all` are true.
  wrong: [When one of `any` or every one of `all` is true., "When every one of `all` is true, whatever `any` says.", "Never: the policy is refused, as it is for `match`."]
  why: Preconditions allow both lists and AND them. It is `match` and `exclude` that allow only one.
  scenario:
    policy:
      match: {any: [{resources: {kinds: [Deployment]}}]}
      preconditions:
        any: [{key: "{{ request.namespace }}", operator: Equals, value: shop}, {key: "{{ request.namespace }}", operator: Equals, value: billing}]
        all: [{key: "{{ request.object.spec.replicas }}", operator: GreaterThan, value: 1}]
    requests:
    - {do: CREATE Deployment shop/web, replicas: 3, want: applies}
    - {do: CREATE Deployment shop/web, replicas: 1, want: skipped}
    - {do: CREATE Deployment search/web, replicas: 3, want: skipped}
- id: object-on-delete
  difference: object-of-a-deletion
  accordingTo: kyverno
  ask: "A Secret labelled `keep: forever` is deleted. What does this rule do?"
  show: true
  answer: It applies.
  wrong: [It is skipped., It gives an error., It does not match.]
  why: The API server sends no new object on DELETE, and Kyverno puts the old one in `request.object`. A CEL policy does not.
