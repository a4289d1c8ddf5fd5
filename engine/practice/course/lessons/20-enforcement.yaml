title: "`applyRules`, Audit and Enforce"
competency: settings
summary: "`Audit` (the default) reports and `Enforce` blocks; both select the same requests. Every matching rule runs, unless `applyRules: One` stops after the first that is applied."
text: |
  Once a validate rule applies and fails, `failureAction` says what follows. `Enforce` refuses the
  request, though by default not an update to an object that already failed. `Audit`, the default, lets it in and reports the failure. Older policies set it for all
  their rules, as `spec.validationFailureAction`. It changes nothing about selection.

  Rules do not compete. By default every rule that selects a request runs, and a pass in one does not make up for
  a failure in another. With `applyRules: One`, a policy stops after the first rule that is applied, so
  order starts to matter. A rule that does not match, or is skipped, does not count.

  whymatch calls the rules after that one “not reached”. Rules that do not overlap are easier to read,
  and do not depend on their order.
scenario:
  policy:
    rules:
    - name: strict
      match: {any: [{resources: {kinds: [Service], namespaces: [payments]}}]}
      validate: {failureAction: Enforce, pattern: {metadata: {labels: {owner: "?*"}}}}
    - name: gentle
      match: {any: [{resources: {kinds: [Service]}}]}
      validate: {failureAction: Audit, pattern: {metadata: {labels: {owner: "?*"}}}}
  requests:
  - {do: CREATE Service payments/api, of: gentle, want: applies}
task:
  goal: Make the two rules split the cluster's Services, so that `gentle` leaves `payments` to `strict`. Neither should check another kind. A new Service with no owner should still be denied in `payments`, and nowhere else.
  hints: [Give `gentle` an `exclude` block that names `payments`.]
  requests:
  - {do: CREATE Service payments/api, of: strict, want: applies denied}
  - {do: UPDATE Service payments/api, of: gentle, want: spared}
  - {do: CREATE Service shop/web, of: gentle, want: applies allowed}
  - {do: CREATE Service shop/web, of: strict, want: spared}
  - {do: UPDATE Service payments/api, of: strict, want: applies}
  - {do: UPDATE Service shop/web, of: gentle, want: applies}
  - {do: CREATE Secret payments/token, want: spared}
  - {do: CREATE Secret shop/token, want: spared}
  solution:
    rules:
    - name: strict
      match: {any: [{resources: {kinds: [Service], namespaces: [payments]}}]}
      validate: {failureAction: Enforce, pattern: {metadata: {labels: {owner: "?*"}}}}
    - name: gentle
      match: {any: [{resources: {kinds: [Service]}}]}
      exclude: {any: [{resources: {namespaces: [payments]}}]}
      validate: {failureAction: Audit, pattern: {metadata: {labels: {owner: "?*"}}}}
questions:
- id: audit-selects-the-same
  ask: You change a rule from `Enforce` to `Audit`. What changes?
  answer: "A failing request is let in, and is reported."
  wrong: [The rule runs only in background scans., The rule selects only objects that already exist., A failing request is reported as `skip`.]
  why: The rule still applies to the same admission requests, and still fails. Only the consequence changes.
  scenario:
    policy: {failureAction: Audit, match: {any: [{resources: {kinds: [Service]}}]}}
    requests: [{do: CREATE Service shop/web, want: applies allowed reported-fail}]
- id: apply-one
  ask: "A policy has `applyRules: One` and two rules. The first does not match a request, and the second does. What runs?"
  answer: "The second rule, as the first one that is applied."
  wrong: ["Nothing, since only the first rule is ever tried.", "Both rules, since one of them matched.", "The first rule, as the policy's default."]
  why: Kyverno goes down the list and stops after the first rule that is applied. One that does not match is passed over.
  scenario:
    policy:
      applyRules: One
      rules:
      - {name: first, match: {any: [{resources: {kinds: [Service], namespaces: [payments]}}]}, validate: {pattern: {metadata: {labels: {owner: "?*"}}}}}
      - {name: second, match: {any: [{resources: {kinds: [Service]}}]}, validate: {pattern: {metadata: {labels: {team: "?*"}}}}}
    requests: [{do: CREATE Service shop/web, of: second, want: applies}]
