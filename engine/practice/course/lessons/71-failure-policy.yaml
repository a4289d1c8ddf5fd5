title: When a rule cannot run
competency: settings
summary: "`failureAction` is for a violation, and `failurePolicy` for an error or a silent Kyverno: `Fail` (the default) denies, `Ignore` lets in. `admission` and `background` say when a policy runs."
text: |
  A rule can end in an error, as when it reads `{{ request.object.metadata.labels.tier }}` and there is no
  such label. Kyverno can also be down, or too slow. Nothing has been judged then, and `failurePolicy` decides. `Fail`, the default, denies the
  request. `Ignore` lets it in unchecked. It forgives no violation.

  Write it as `spec.webhookConfiguration.failurePolicy`, or in the older form `spec.failurePolicy`. It holds for the
  whole policy. Beside it, `timeoutSeconds` is how long the API server waits: 1 to 30, and 10 by default.

  While Kyverno is down, `Fail` denies even for a policy that only audits. `Ignore` keeps the cluster
  working, but whoever can cause an error gets past the rule.

  Two more settings in `spec` say when a policy runs at all. With `admission: false` it runs only in
  scans, so it can neither block nor slow a request. With `background: false` it runs only on
  requests. A policy with both off is refused.
table:
- [The rule has, A violation, An error in the rule]
- ["`Enforce`, with `Fail`", Is denied, Is denied]
- ["`Enforce`, with `Ignore`", Is denied, "Is let in, with a warning"]
- ["`Audit`, with either", Is let in, Is let in]
scenario:
  common:
    name: known-tiers
    rule: check-tier
    match: {any: [{resources: {kinds: [Service], operations: [CREATE, UPDATE]}}]}
    validate:
      failureAction: Enforce
      message: The label tier must be frontend or backend.
      deny: {conditions: {all: [{key: "{{ request.object.metadata.labels.tier }}", operator: AnyNotIn, value: [frontend, backend]}]}}
  policy: {webhookConfiguration: {failurePolicy: Ignore}}
  requests:
  - {do: CREATE Service shop/web, labels: {app: web}, want: error allowed warned}
predict:
  ask: The Service has no label `tier`. What happens?
  answer: The rule ends in an error, and the Service is let in.
  wrong: ["The rule ends in an error, and the Service is denied.", "The rule fails, and the Service is denied.", "The rule is skipped, and the Service is let in."]
task:
  goal: Leaving the label out gets a Service past the rule. Make sure that such a Service is denied, and that those with a known tier still get in.
  hints: ["Under `failurePolicy: Fail`, an error denies the request."]
  requests:
  - {do: CREATE Service shop/web, labels: {app: web}, want: denied}
  - {do: CREATE Service shop/api, labels: {tier: backend}, want: allowed}
  - {do: CREATE Service shop/cart, labels: {tier: gold}, want: denied}
  - {do: CREATE Service billing/portal, labels: {tier: frontend}, want: allowed}
  solution: {webhookConfiguration: {failurePolicy: Fail}}
questions:
- id: ignore-forgives-no-violation
  ask: "An `Enforce` rule requires the label `owner`, and its policy has `failurePolicy: Ignore`. Kyverno is healthy. What happens to a new Secret that has no owner?"
  answer: It is denied.
  wrong: [It is let in with a warning., It is let in and reported., It is let in unchecked.]
  why: The rule ran to its end, and found a violation. `failurePolicy` counts only when there is no such answer.
  scenario:
    policy: {webhookConfiguration: {failurePolicy: Ignore}, match: {any: [{resources: {kinds: [Secret]}}]}}
    requests: [{do: CREATE Secret shop/token, want: fail denied}]
- id: error-by-default
  ask: This policy sets no `failurePolicy`. A Service with no label `tier` is created. What happens?
  show: true
  answer: The rule ends in an error, which denies the Service.
  wrong: ["The rule ends in an error, which is only reported.", "The condition is false, so the Service is let in.", "The rule is skipped, so the Service is let in."]
  why: "A missing key is an error, and the default is `Fail`. Give the variable a default with `|| ''`."
  scenario:
    policy:
      name: no-batch-services
      rule: check-tier
      match: {any: [{resources: {kinds: [Service], operations: [CREATE]}}]}
      validate: {failureAction: Enforce, deny: {conditions: {all: [{key: "{{ request.object.metadata.labels.tier }}", operator: Equals, value: batch}]}}}
    requests: [{do: CREATE Service shop/web, labels: {app: web}, want: error denied}]
- id: scans-only
  ask: A validate policy should fill reports, and no request should ever be sent to Kyverno for its sake. Which setting does that?
  answer: "`admission: false`"
  wrong: ["`background: false`", "`failureAction: Audit`", "`applyRules: One`"]
  why: With `admission` off, no webhook is registered for the policy, and only scans run it. Under `Audit`, each request is still sent.
  scenario:
    policy: {admission: false, failureAction: Audit, match: {any: [{resources: {kinds: [Service]}}]}}
    requests: [{do: CREATE Service shop/web, want: not-sent allowed}, {do: SCAN Service shop/web, want: reported-fail}]
- id: both-switches-off
  ask: "To pause a policy, someone sets both `admission: false` and `background: false`, and applies it. What happens?"
  answer: Kyverno refuses the change.
  wrong: [It is stored and runs nowhere., It is stored and only scans., It is stored and only audits.]
  why: A policy must run somewhere, so the earlier version stays in force. To stop it from blocking, set it to `Audit`.
  scenario:
    policy: {admission: false, background: false, match: {any: [{resources: {kinds: [Service]}}]}}
    requests: [{do: CREATE Service shop/web, want: invalid-policy}]
