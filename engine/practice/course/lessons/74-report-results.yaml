title: What a report holds
competency: reports
summary: "A report belongs to one stored object, with an entry for each rule that matched: `pass`, `fail`, `warn`, `error` or `skip`. A denied request leaves none. `warn` is a failure that is not scored."
text: |
  Kyverno keeps one report for each object, with an entry for each rule that matched it. An object in a
  namespace gets a `PolicyReport` there, and a cluster-scoped object gets a `ClusterPolicyReport`. The
  kind of the policy makes no difference. `kubectl get polr` and `kubectl get cpolr` list them.

  A report says how things stand, and is no log. It goes when its object goes. A denied request stores
  nothing, so it is in no report: look for it in the policy's events, or in the metrics. A `fail` from
  an enforcing rule is therefore about an object that got in some other way, as by being there first.

  `warn` has nothing to do with `Audit` or `emitWarning`. It is a `fail` of a policy that has the
  annotation `policies.kyverno.io/scored: "false"`. That changes the report, and not the decision.
table:
- [Result, When]
- ["`pass`", "The object complies, or a mutation has changed it"]
- ["`fail`", The object breaks the rule]
- ["`warn`", "The object breaks it, and the policy is not scored"]
- ["`error`", "The rule could not be run, as when a variable has no value"]
- ["`skip`", "The rule passed the object over, as for a false precondition or an exception"]
scenario:
  common: {match: {any: [{resources: {kinds: [Service]}}]}}
  policy: {failureAction: Enforce}
  requests:
  - {do: CREATE Service shop/web, labels: {app: web}, want: denied reported-none}
predict:
  ask: The new Service has no owner, and the rule enforces. What does a policy report get?
  answer: Nothing.
  wrong: ["`fail`", "`warn`", "`error`"]
task:
  goal: The label is to be advice only. Let a Service with no owner in, and have its report say `warn`. One that has an owner should get `pass`.
  hints: [A request must be let in to be reported. Use `Audit`., "Add `policies.kyverno.io/scored: \"false\"` to the policy's `metadata.annotations`."]
  requests:
  - {do: CREATE Service shop/web, labels: {app: web}, want: allowed reported-warn}
  - {do: CREATE Service shop/api, labels: {owner: dana}, want: allowed reported-pass}
  - {do: SCAN Service billing/ledger, want: reported-warn}
  solution: {failureAction: Audit, annotations: {policies.kyverno.io/scored: "false"}}
questions:
- id: which-report-kind
  ask: A `ClusterPolicy` audits Deployments. Where is its result for the Deployment `web` in `shop`?
  answer: In a `PolicyReport` in `shop`.
  wrong: [In a `ClusterPolicyReport`., In a `PolicyReport` in Kyverno's namespace., In the `status` of the `ClusterPolicy`.]
  why: A report goes with the object, whatever kind of policy the result is from. Only cluster-scoped objects get a `ClusterPolicyReport`.
  scenario:
    policy: {failureAction: Audit, match: {any: [{resources: {kinds: [Deployment]}}]}}
    requests: [{do: CREATE Deployment shop/web, want: reported-fail}]
- id: warning-is-not-warn
  ask: "A rule under `Audit` has `emitWarning: true` in its policy. A new ConfigMap breaks it, and the requester sees the warning. Which result does the report get?"
  answer: "`fail`"
  wrong: ["`warn`", "`skip`", "`error`"]
  why: A warning is something that `kubectl` prints. The result `warn` comes only from the annotation `policies.kyverno.io/scored`.
  scenario:
    policy: {emitWarning: true, failureAction: Audit, match: {any: [{resources: {kinds: [ConfigMap]}}]}}
    requests: [{do: CREATE ConfigMap shop/settings, want: allowed warned reported-fail}]
- id: unscored-still-blocks
  ask: "A policy has `policies.kyverno.io/scored: \"false\"`, and its rule has `Enforce`. A new ConfigMap breaks the rule. What happens?"
  answer: It is denied, and no report mentions it.
  wrong: ["It is denied, and a report gets `warn`.", "It is let in, and a report gets `warn`.", "It is let in, with a warning."]
  why: The annotation renames a result in reports. The rule blocks as before, and a ConfigMap that is never stored has no report.
  scenario:
    policy: {annotations: {policies.kyverno.io/scored: "false"}, match: {any: [{resources: {kinds: [ConfigMap]}}]}}
    requests: [{do: CREATE ConfigMap shop/settings, want: denied reported-none}, {do: SCAN ConfigMap shop/rates, want: reported-warn}]
- id: enforce-reports-passes
  ask: A new Service passes an `Enforce` rule. What does its report get from that rule?
  answer: "`pass`, as it would under `Audit`."
  wrong: ["Nothing, since only `Audit` rules report.", "Nothing, since reports list only violations.", "`skip`, since the rule had nothing to block."]
  why: Both actions report what they let in. That is how a report shows that a rule was checked at all.
  scenario:
    policy: {match: {any: [{resources: {kinds: [Service]}}]}}
    requests: [{do: CREATE Service shop/web, labels: {owner: dana}, want: reported-pass}]
