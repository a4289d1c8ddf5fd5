title: Turning exceptions on
competency: exceptions
summary: "Exceptions count only with `features.policyExceptions.enabled: true` and a `namespace` to keep them in, or `*`. Where one is kept does not limit what it covers."
text: |
  Exceptions are off by default, and it takes two Helm values to turn them on. Under
  `features.policyExceptions`, set `enabled: true`, and set `namespace` to the one namespace whose exceptions
  count, or to `"*"` for all. They become the flags `--enablePolicyException` and `--exceptionNamespace`.
  An exception that does not count still installs, with only a warning.

  That namespace is where exceptions are kept, and not where they act. An exception covers whatever its
  own `match` selects, anywhere in the cluster. So under `"*"`, anyone who may create one in their own namespace
  can switch off any rule for everyone. Name one namespace, and guard it with RBAC.

  An exception names what it waives. `policyName` is a `ClusterPolicy`'s name, or `namespace/name` for a
  `Policy`. `ruleNames` takes wildcards, and must include the `autogen-` rules if controllers are to get in.
table:
- ["`enabled`", "`namespace`", The exceptions that count]
- ["`false`", Anything, None]
- ["`true`", Not set, None]
- ["`true`", "`waivers`", "Those kept in `waivers`"]
- ["`true`", "`\"*\"`", All]
scenario:
  policy:
  - match: {any: [{resources: {kinds: [Service]}}]}
    exception:
      exceptions: [{policyName: require-owner, ruleNames: [check-owner]}]
      match: {any: [{resources: {kinds: [Service], namespaces: [billing], names: [legacy]}}]}
  - |
    apiVersion: kyverno.io/v2
    kind: PolicyException
    metadata:
      name: self-service
      namespace: shop
    spec:
      exceptions:
      - policyName: require-owner
        ruleNames: [check-owner]
      match:
        any:
        - resources:
            kinds: [Service]
            namespaces: [shop]
  cluster: |
    features:
      policyExceptions:
        enabled: true
  requests:
  - {do: CREATE Service billing/legacy, want: applies denied}
predict:
  ask: The first exception selects this Service, which has no owner. The Helm values are under Cluster. What happens?
  answer: It is denied, since no namespace is set for exceptions.
  wrong: ["It is let in, since exceptions are enabled.", "It is denied, since the exception is not kept in `billing`.", "It is let in with a warning, since the exception is incomplete."]
task:
  goal: Under Cluster, make the agreed exception count. The one that the shop has written for itself must not.
  hints: ["Each exception's `metadata` says where it is kept.", "Add `namespace: policy-exceptions` beside `enabled`."]
  requests:
  - {do: CREATE Service billing/legacy, want: excepted allowed}
  - {do: CREATE Service shop/web, want: denied}
  - {do: CREATE Service billing/api, want: denied}
  - {do: SCAN Service billing/legacy, want: reported-skip}
  solutionCluster: |
    features:
      policyExceptions:
        enabled: true
        namespace: policy-exceptions
questions:
- id: exception-reach
  ask: Exceptions count in every namespace. One is kept in `policy-exceptions`, and has this `spec`. Which Services does it cover?
  show: true
  answer: Those in every namespace.
  wrong: [Those in `policy-exceptions`., Those that its author creates., "None, until it lists namespaces."]
  why: An exception is a namespaced object, but unlike a `Policy` it is not confined to its namespace. Only its `match` limits it.
  scenario:
    policy:
      match: {any: [{resources: {kinds: [Service]}}]}
      exception: {exceptions: [{policyName: require-owner, ruleNames: [check-owner]}], match: {any: [{resources: {kinds: [Service]}}]}}
    cluster: |
      features:
        policyExceptions:
          enabled: true
          namespace: "*"
    requests: [{do: CREATE Service shop/web, want: excepted}, {do: CREATE Service billing/api, by: ci/deployer, want: excepted}]
- id: exception-for-a-policy
  ask: The `Policy` `require-owner` is in `shop`. What goes into `policyName`, in an exception to it?
  swap: true
  answer: "`shop/require-owner`"
  wrong: ["`require-owner`", "`shop:require-owner`", "`require-owner.shop`"]
  why: A bare name is that of a `ClusterPolicy`. An exception that names no installed policy is accepted, and covers nothing.
  scenario:
    policy:
      namespace: shop
      match: {any: [{resources: {kinds: [Service]}}]}
      exception: {exceptions: [{policyName: shop/require-owner, ruleNames: [check-owner]}], match: {any: [{resources: {kinds: [Service], names: [legacy]}}]}}
    requests: [{do: CREATE Service shop/legacy, want: excepted}]
- id: exception-elsewhere
  ask: Kyverno runs with `--enablePolicyException=true` and `--exceptionNamespace=waivers`. Someone applies an exception in another namespace. What happens?
  answer: It is stored with a warning, and covers nothing.
  wrong: [It is refused by Kyverno's webhook., It is stored and covers only its own namespace., It is moved to `waivers`.]
  why: Kyverno reads exceptions from that one namespace. `kubectl apply` succeeds, so the warning is easy to miss.
  scenario:
    policy:
      match: {any: [{resources: {kinds: [Service]}}]}
      exception: {exceptions: [{policyName: require-owner, ruleNames: [check-owner]}], match: {any: [{resources: {kinds: [Service]}}]}}
    cluster: |
      features:
        policyExceptions:
          enabled: true
          namespace: waivers
    requests: [{do: CREATE Service policy-exceptions/web, want: applies denied}, {do: CREATE Service waivers/web, want: applies denied}]
