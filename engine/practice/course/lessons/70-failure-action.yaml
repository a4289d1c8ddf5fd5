title: Enforce here, audit there
competency: settings
summary: "`failureActionOverrides` gives some namespaces another action, and the rule still runs there. `Audit` tells the requester nothing unless `spec.emitWarning` is true."
text: |
  `failureAction` sits under `validate`, so each rule has its own. Left out, it is `Audit`: a policy
  that never says `Enforce` blocks no violation.

  `failureActionOverrides`, beside it, gives some namespaces the other action. An entry has an `action`,
  and either `namespaces`, with wildcards, or a `namespaceSelector`. This is not an `exclude`. The rule
  still runs there, so the reports show what would break if you enforced it.

  `Audit` is silent. The violation goes to a report, and `kubectl` prints its usual success. With
  `emitWarning: true` under `spec`, the requester also sees the rule's message as a warning.

  That gives a safe order for a new rule: audit it, read the reports, warn, then enforce it a few
  namespaces at a time.
table:
- [A violation under, The request, The requester sees, A report gets]
- ["`Enforce`", Is denied, The message, Nothing]
- ["`Audit`", Is let in, Nothing, "`fail`"]
- ["`Audit` with `emitWarning`", Is let in, A warning, "`fail`"]
scenario:
  common: {match: {any: [{resources: {kinds: [Service]}}]}}
  policy:
    validate:
      failureAction: Enforce
      failureActionOverrides: [{action: Audit, namespaces: ["dev-*"]}]
      message: Set the label owner.
      pattern: {metadata: {labels: {owner: "?*"}}}
  requests:
  - {do: CREATE Service dev-search/api, want: allowed unwarned reported-fail}
predict:
  ask: The Service has no owner. What happens?
  answer: It is let in without a word, and reported.
  wrong: [It is denied., "It is let in with a warning, and reported.", "It is let in, and the rule does not run."]
task:
  goal: Treat `sandbox` like the `dev-` namespaces. In all of those, a Service with no owner should be let in, be reported, and draw a warning. Everywhere else it should still be denied.
  hints: [Add `sandbox` to the override's `namespaces`., "`emitWarning: true` goes under `spec`, beside `rules`."]
  requests:
  - {do: CREATE Service dev-search/api, want: allowed warned reported-fail}
  - {do: CREATE Service sandbox/web, want: allowed warned reported-fail}
  - {do: CREATE Service shop/web, want: denied}
  - {do: CREATE Service shop/api, labels: {owner: dana}, want: allowed}
  - {do: CREATE Service shop/cart, labels: {app: cart}, want: denied}
  solution:
    emitWarning: true
    validate:
      failureAction: Enforce
      failureActionOverrides: [{action: Audit, namespaces: ["dev-*", sandbox]}]
      message: Set the label owner.
      pattern: {metadata: {labels: {owner: "?*"}}}
questions:
- id: no-failure-action
  ask: This is the whole of a policy's only rule. A ConfigMap with no owner is created. What happens?
  show: true
  answer: It is let in, and a report gets `fail`.
  wrong: ["It is denied, with the rule's message.", "It is let in, and nothing is reported.", "It is let in, since the policy was never installed."]
  why: The default action is `Audit`. The rule runs and fails, and only a report tells of it.
  scenario:
    policy: {match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {message: Set the label owner., pattern: {metadata: {labels: {owner: "?*"}}}}}
    requests: [{do: CREATE ConfigMap shop/settings, want: allowed unwarned reported-fail}]
- id: override-or-exclude
  ask: An enforcing rule must stop blocking in `legacy`, and you still want to know what breaks it there. What do you add?
  answer: An entry in `failureActionOverrides`.
  wrong: [An entry in `exclude`., A `PolicyException` for `legacy`., "`failurePolicy: Ignore`."]
  why: Only under an override does the check still run. An exclusion and an exception keep it from running, and `failurePolicy` is about errors.
  scenario:
    policy:
      match: {any: [{resources: {kinds: [Service]}}]}
      validate: {failureAction: Enforce, failureActionOverrides: [{action: Audit, namespaces: [legacy]}], pattern: {metadata: {labels: {owner: "?*"}}}}
    requests: [{do: CREATE Service legacy/erp, want: allowed reported-fail}, {do: CREATE Service shop/web, want: denied}]
- id: action-per-rule
  ask: A policy has an `Enforce` rule that requires `owner`, and an `Audit` rule that requires `team`. A new Service has only `owner`. What happens?
  answer: It is let in, and the second rule reports it.
  wrong: ["It is denied, since one rule of the policy enforces.", "It is let in, and nothing is reported.", It is denied by the first rule.]
  why: Each rule has its own action. The rule that fails is the one under `Audit`.
  scenario:
    policy:
      name: require-labels
      rules:
      - {name: check-owner, match: {any: [{resources: {kinds: [Service]}}]}, validate: {failureAction: Enforce, pattern: {metadata: {labels: {owner: "?*"}}}}}
      - {name: check-team, match: {any: [{resources: {kinds: [Service]}}]}, validate: {failureAction: Audit, pattern: {metadata: {labels: {team: "?*"}}}}}
    requests: [{do: CREATE Service shop/web, labels: {owner: dana}, of: check-team, want: allowed reported-fail}]
- id: older-failure-action
  ask: A policy has the older `validationFailureAction` in its `spec`, and its rule has an action too. A Service with no owner is created. What happens?
  show: true
  answer: "It is let in: the rule's action wins."
  wrong: ["It is denied: the policy's action wins.", "It is denied: the stricter of the two wins.", "It is let in: a policy with both is refused."]
  why: The field in `spec` is deprecated, and counts only for rules that have no `failureAction` of their own.
  scenario:
    policy:
      validationFailureAction: Enforce
      match: {any: [{resources: {kinds: [Service]}}]}
      validate: {failureAction: Audit, pattern: {metadata: {labels: {owner: "?*"}}}}
    requests: [{do: CREATE Service shop/web, want: fail allowed}]
