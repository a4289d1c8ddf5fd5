title: One stage at a time
topic: failure-action
level: medium
goal: "This rule was enforced everywhere at once, and releases have stopped. Deny a new Deployment with no owner only in namespaces labelled `stage: enforced`. Everywhere else let it in, warn the requester, and report it. Those that have an owner must get in anywhere."
common: {match: {any: [{resources: {kinds: [Deployment]}}]}}
start:
  validate: {failureAction: Enforce, message: Set the label owner., pattern: {metadata: {labels: {owner: "?*"}}}}
hints:
- Make `Audit` the rule's action, and `Enforce` the exception to it.
- "An entry of `failureActionOverrides` has an `action`, and may have a `namespaceSelector` with `matchLabels`."
- "Warnings need `emitWarning: true` under `spec`."
moral: With an override by label, each namespace moves to `Enforce` when its report is clean, and nobody edits the policy.
requests:
- {do: CREATE Deployment search/indexer, labels: {app: indexer}, want: allowed warned reported-fail}
- {do: CREATE Deployment shop/web, labels: {app: web}, namespaceLabels: {stage: enforced}, want: denied}
- {do: CREATE Deployment billing/api, namespaceLabels: {stage: enforced}, want: denied}
- {do: CREATE Deployment media/encoder, labels: {stage: enforced}, namespaceLabels: {stage: trial}, want: allowed warned reported-fail}
- {do: CREATE Deployment shop/cart, labels: {owner: dana}, namespaceLabels: {stage: enforced}, want: allowed}
solution:
  emitWarning: true
  validate:
    failureAction: Audit
    failureActionOverrides: [{action: Enforce, namespaceSelector: {matchLabels: {stage: enforced}}}]
    message: Set the label owner.
    pattern: {metadata: {labels: {owner: "?*"}}}
cheats:
- {emitWarning: true, validate: {failureAction: Audit, pattern: {metadata: {labels: {owner: "?*"}}}}}
- validate: {failureAction: Audit, failureActionOverrides: [{action: Enforce, namespaceSelector: {matchLabels: {stage: enforced}}}], pattern: {metadata: {labels: {owner: "?*"}}}}
- emitWarning: true
  match: {any: [{resources: {kinds: [Deployment], namespaceSelector: {matchLabels: {stage: enforced}}}}]}
  validate: {failureAction: Enforce, pattern: {metadata: {labels: {owner: "?*"}}}}
- emitWarning: true
  validate: {failureAction: Audit, failureActionOverrides: [{action: Enforce, namespaces: [shop]}], pattern: {metadata: {labels: {owner: "?*"}}}}
