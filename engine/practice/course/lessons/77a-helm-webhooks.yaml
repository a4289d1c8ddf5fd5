title: Webhook selectors in Helm values
competency: helm
summary: "`config.webhooks` keeps requests from being sent at all, so they get through while Kyverno is down, which a filter cannot promise. Your `matchExpressions` replace the one for `kube-system`."
text: |
  A filter works inside Kyverno, so the API server still makes the call. If Kyverno is down, a webhook with
  `failurePolicy: Fail` then denies even the requests that a filter would have dropped. For what must work
  without Kyverno, keep the call from being made.

  `config.webhooks` does that, with a `namespaceSelector` and an `objectSelector` for the webhooks that get
  your resources. A selector says what is sent. Every namespace has the label `kubernetes.io/metadata.name`,
  and the default is one expression: that label, `NotIn`, `kube-system`. Your own `matchExpressions`
  replace it, so repeat it.

  The chart adds Kyverno's own namespace to the selector and to the filters, as long as
  `config.excludeKyvernoNamespace` is true. Without that, a Kyverno that is down could block its own new Pods.

  Whoever can write a label can use a selector on it. An `objectSelector` lets an object opt out of every policy.
scenario:
  policy: {match: {any: [{resources: {kinds: [Deployment]}}]}}
  cluster: |
    config:
      webhooks:
        namespaceSelector:
          matchExpressions:
          - key: kubernetes.io/metadata.name
            operator: NotIn
            values: [networking]
  requests:
  - {do: CREATE Deployment kube-system/coredns, want: filtered}
predict:
  ask: The Helm values are under Cluster. What happens to this request in `kube-system`?
  answer: It is sent to Kyverno, whose filters drop it.
  wrong: [It is not sent to Kyverno., "It is sent to Kyverno, and the rule denies it."]
task:
  goal: Requests in `networking` and in `kube-system` must get through while Kyverno is down. Under Cluster, make sure that neither is sent. Other namespaces must be checked as before.
  hints: [Your list has replaced the default. Add `kube-system` to `values`.]
  requests:
  - {do: CREATE Deployment kube-system/coredns, want: not-sent}
  - {do: CREATE Deployment networking/router, want: not-sent}
  - {do: CREATE Deployment shop/web, want: denied}
  solutionCluster: |
    config:
      webhooks:
        namespaceSelector:
          matchExpressions:
          - key: kubernetes.io/metadata.name
            operator: NotIn
            values: [networking, kube-system]
questions:
- id: survive-an-outage
  ask: "Policies have `failurePolicy: Fail`. Pods in `storage` must be able to start while Kyverno is down. Where do you leave that namespace out?"
  answer: In `config.webhooks`.
  wrong: [In `config.resourceFilters`., In each rule's `exclude`., In a `PolicyException`.]
  why: The other three are read by Kyverno, which has to be running to say yes. A webhook's selector is read by the API server.
  scenario:
    policy: {body: pin-images, match: {any: [{resources: {kinds: [Pod]}}]}}
    cluster: |
      config:
        webhooks:
          namespaceSelector:
            matchExpressions: [{key: kubernetes.io/metadata.name, operator: NotIn, values: [kube-system, storage]}]
    requests: [{do: CREATE Pod storage/driver, image: "nginx:latest", want: not-sent}]
- id: own-namespace-stays-out
  ask: Your values replace the `matchExpressions` of `config.webhooks` with one that leaves out only `ci`. Which requests are not sent to Kyverno?
  answer: Those in `ci` and `kyverno`.
  wrong: [Those in `ci` alone., Those in `ci` and `kube-system`., "Those in `ci`, `kube-system` and `kyverno`."]
  why: "`kube-system` was in the list that you replaced. Kyverno's own namespace is added afterwards, by `excludeKyvernoNamespace`."
  scenario:
    policy: {match: {any: [{resources: {kinds: [Secret]}}]}}
    cluster: |
      config:
        webhooks:
          namespaceSelector:
            matchExpressions: [{key: kubernetes.io/metadata.name, operator: NotIn, values: [ci]}]
    requests:
    - {do: CREATE Secret ci/token, want: not-sent}
    - {do: CREATE Secret kyverno/token, want: not-sent}
    - {do: CREATE Secret kube-system/token, want: filtered}
- id: object-opts-out
  ask: "`config.webhooks.objectSelector` has one expression: the key `skip-policies`, with `DoesNotExist`. A developer creates a bad Service with that label. What happens?"
  answer: It gets in, and no policy sees the request.
  wrong: ["It gets in, and its report says `skip`.", "It is denied, like any bad Service.", "It is denied, unless its namespace has the label."]
  why: Only objects without the label are sent. A scan can still report the Service later, since scans use no webhook.
  scenario:
    policy: {match: {any: [{resources: {kinds: [Service]}}]}}
    cluster: |
      config:
        webhooks:
          objectSelector:
            matchExpressions: [{key: skip-policies, operator: DoesNotExist}]
    requests:
    - {do: CREATE Service shop/web, labels: {skip-policies: "true"}, want: not-sent allowed}
    - {do: SCAN Service shop/web, labels: {skip-policies: "true"}, want: reported-fail}
