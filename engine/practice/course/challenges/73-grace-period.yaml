title: The end of the grace period
topic: existing-objects
level: medium
goal: No Service may be created without the label `owner`, or lose it. Old ones that lack it can still be edited, so nobody fixes them. From now on such an edit is denied, except in `legacy`, where it must stay possible. Other kinds are not affected.
common: {name: require-owner}
start:
  match: {any: [{resources: {kinds: [Service]}}]}
  validate: {failureAction: Enforce, message: Set the label owner., pattern: {metadata: {labels: {owner: "?*"}}}}
hints:
- "`allowExistingViolations` belongs to a rule, and has no override by namespace."
- "Keep this rule, and add a stricter one that excludes `legacy`."
moral: Excluding a namespace lets new violations in as well. Two rules can be strict about different things.
requests:
- {do: UPDATE Service shop/web, labels: {tier: edge}, oldLabels: {tier: cache}, want: denied}
- {do: UPDATE Service legacy/erp, labels: {tier: edge}, oldLabels: {tier: cache}, want: allowed}
- {do: CREATE Service legacy/crm, labels: {tier: edge}, want: denied}
- {do: UPDATE Service legacy/mail, labels: {tier: edge}, oldLabels: {owner: dana}, want: denied}
- {do: UPDATE Service billing/api, labels: {owner: chen}, oldLabels: {tier: edge}, want: allowed}
- {do: UPDATE Service billing/ledger, want: denied}
- {do: CREATE Service shop/cart, want: denied}
- {do: CREATE Secret shop/token, want: allowed}
solution:
  rules:
  - name: check-owner
    match: {any: [{resources: {kinds: [Service]}}]}
    validate: {failureAction: Enforce, message: Set the label owner., pattern: {metadata: {labels: {owner: "?*"}}}}
  - name: check-owner-on-edit
    match: {any: [{resources: {kinds: [Service]}}]}
    exclude: {any: [{resources: {namespaces: [legacy]}}]}
    validate: {failureAction: Enforce, allowExistingViolations: false, message: Set the label owner., pattern: {metadata: {labels: {owner: "?*"}}}}
cheats:
- match: {any: [{resources: {kinds: [Service]}}]}
  validate: {failureAction: Enforce, allowExistingViolations: false, pattern: {metadata: {labels: {owner: "?*"}}}}
- match: {any: [{resources: {kinds: [Service]}}]}
  exclude: {any: [{resources: {namespaces: [legacy]}}]}
  validate: {failureAction: Enforce, allowExistingViolations: false, pattern: {metadata: {labels: {owner: "?*"}}}}
- match: {any: [{resources: {kinds: [Service]}}]}
  validate: {failureAction: Enforce, failureActionOverrides: [{action: Audit, namespaces: [legacy]}], allowExistingViolations: false, pattern: {metadata: {labels: {owner: "?*"}}}}
