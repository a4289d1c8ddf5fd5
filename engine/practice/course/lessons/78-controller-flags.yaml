title: Flags, and the controller that reads them
competency: flags
summary: Each controller has its own flags, read at its start. The Helm values under `features` set them wherever they belong. `featuresOverride` and `extraArgs` set them for one controller.
text: |
  Kyverno is four Deployments. The admission controller answers the webhooks, the reports controller scans
  and reports, the background controller generates and mutates existing objects, and the cleanup controller
  deletes. Each has its own flags, in its container's `args`. Unlike a change to the ConfigMap, a
  change to a flag needs new Pods.

  With Helm, set them under `features`, and the chart gives each flag to the controllers that take it. For one
  controller alone, there is its `featuresOverride`, which has the shape of `features`, and its `extraArgs`,
  a map of flags. The admission controller has that map under `container`. `extraArgs` wins over both, but the chart drops an entry whose value is `false`.

  Controllers do not share flags. If only the admission controller has exceptions on, a waived object gets
  in, and the next scan reports it as `fail`.
table:
- [Flag and default, "Under `features`", Read by, Set the other way]
- ["`--forceFailurePolicyIgnore=false`", "`forceFailurePolicyIgnore.enabled`", Admission, "Every policy has `failurePolicy: Ignore`"]
- ["`--backgroundScan=true`", "`backgroundScan.enabled`", Reports, Nothing is scanned]
- ["`--skipResourceFilters=true`", "`backgroundScan.skipResourceFilters`", Reports, Scans heed the filters]
- ["`--enablePolicyException=false`", "`policyExceptions.enabled`", "Admission, reports, background", "Exceptions in `--exceptionNamespace` count"]
scenario:
  policy:
    name: known-tiers
    rule: check-tier
    webhookConfiguration: {failurePolicy: Fail}
    match: {any: [{resources: {kinds: [Service], operations: [CREATE, UPDATE]}}]}
    validate:
      failureAction: Enforce
      message: The label tier must be frontend or backend.
      deny: {conditions: {all: [{key: "{{ request.object.metadata.labels.tier }}", operator: AnyNotIn, value: [frontend, backend]}]}}
  cluster: |
    features:
      forceFailurePolicyIgnore:
        enabled: true
  requests:
  - {do: CREATE Service shop/web, labels: {app: web}, want: error allowed}
predict:
  ask: "The Service has no label `tier`, so the rule ends in an error. The policy says `failurePolicy: Fail`, and the Helm values are under Cluster. What happens?"
  answer: "It is let in: the flag wins over the policy."
  wrong: ["It is denied: the policy wins over the flag.", "It is denied: the flag counts only while Kyverno is down."]
task:
  goal: Under Cluster, let each policy's own `failurePolicy` count again. Also keep what the filters list, such as `kube-system`, out of the scans. Other namespaces must still be scanned.
  hints: [Set `forceFailurePolicyIgnore.enabled` to false., "Under `features`, add `backgroundScan` with `skipResourceFilters: false`."]
  requests:
  - {do: CREATE Service shop/web, labels: {app: web}, want: denied}
  - {do: SCAN Service kube-system/kube-dns, labels: {tier: system}, want: reported-none}
  - {do: SCAN Service shop/cart, labels: {tier: gold}, want: reported-fail}
  - {do: CREATE Service shop/api, labels: {tier: backend}, want: allowed}
  solutionCluster: |
    features:
      forceFailurePolicyIgnore:
        enabled: false
      backgroundScan:
        skipResourceFilters: false
questions:
- id: who-scans
  ask: Which controller takes the flag `--backgroundScan`?
  answer: The reports controller.
  wrong: [The background controller., The admission controller., The cleanup controller.]
  why: Despite its name, the background controller does not scan. It runs generate and mutate-existing rules, and scans go on without it.
  scenario:
    policy: {match: {any: [{resources: {kinds: [Service]}}]}}
    cluster: |
      backgroundController:
        enabled: false
    requests: [{do: SCAN Service shop/web, want: reported-fail}]
- id: scans-off-everywhere
  ask: "Kyverno runs with `--backgroundScan=false`. A policy under `Audit` has `background: true`. Which objects does it report?"
  answer: Those that are created or updated.
  wrong: ["All that it matches, since the policy wins.", "None, since reports are off.", "None, since the policy is refused."]
  why: The flag stops scans for every policy. Results from admission are still reported.
  scenario:
    policy: {background: true, failureAction: Audit, match: {any: [{resources: {kinds: [Service]}}]}}
    cluster: |
      features:
        backgroundScan:
          enabled: false
    requests: [{do: SCAN Service shop/web, want: reported-none}, {do: CREATE Service shop/api, want: reported-fail}]
- id: forced-ignore-and-violations
  ask: What does `--forceFailurePolicyIgnore=true` do to a request that breaks an `Enforce` rule, while Kyverno is healthy?
  answer: "Nothing: the request is denied as it was before."
  wrong: [It lets the request in with a warning., It lets the request in and reports it., It keeps the request from being sent.]
  why: The flag replaces `failurePolicy`, which is about errors and outages. It does not touch `failureAction`.
  scenario:
    policy: {match: {any: [{resources: {kinds: [Service]}}]}}
    cluster: |
      features:
        forceFailurePolicyIgnore:
          enabled: true
    requests: [{do: CREATE Service shop/web, want: denied}]
