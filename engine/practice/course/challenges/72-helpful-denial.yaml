title: A denial that helps
topic: denials
level: easy
goal: "`kubectl apply` refuses this policy. Get it installed, so that a new Service is denied unless it has both labels, `owner` and `team`. The denial must say what to do: `Add the label owner` for the one, and `Add the label team` for the other."
common: {name: require-labels}
start:
  rules:
  - {name: check-label, match: {any: [{resources: {kinds: [Service]}}]}, validate: {failureAction: Enforce, message: Not allowed., pattern: {metadata: {labels: {owner: "?*"}}}}}
  - {name: check-label, match: {any: [{resources: {kinds: [Service]}}]}, validate: {message: Not allowed., pattern: {metadata: {labels: {team: "?*"}}}}}
hints:
- A denial and a report name the rule, so two rules of a policy cannot share a name.
- Each rule has its own `message`, and its own `failureAction`.
moral: The message is all that most people will ever read of your policy. Give each check a rule of its own, and say how to pass it.
requests:
- {do: CREATE Service shop/web, labels: {team: shop}, want: denied, says: Add the label owner}
- {do: CREATE Service shop/api, labels: {owner: dana}, want: denied, says: Add the label team}
- {do: CREATE Service billing/api, labels: {owner: chen, team: billing}, want: allowed}
- {do: CREATE Service billing/ledger, want: denied}
solution:
  rules:
  - {name: check-owner, match: {any: [{resources: {kinds: [Service]}}]}, validate: {failureAction: Enforce, message: Add the label owner., pattern: {metadata: {labels: {owner: "?*"}}}}}
  - {name: check-team, match: {any: [{resources: {kinds: [Service]}}]}, validate: {failureAction: Enforce, message: Add the label team., pattern: {metadata: {labels: {team: "?*"}}}}}
cheats:
- rules:
  - {name: check-owner, match: {any: [{resources: {kinds: [Service]}}]}, validate: {failureAction: Enforce, message: Add the label owner., pattern: {metadata: {labels: {owner: "?*"}}}}}
  - {name: check-team, match: {any: [{resources: {kinds: [Service]}}]}, validate: {message: Add the label team., pattern: {metadata: {labels: {team: "?*"}}}}}
- {match: {any: [{resources: {kinds: [Service]}}]}, validate: {failureAction: Enforce, message: Add the label owner., pattern: {metadata: {labels: {owner: "?*", team: "?*"}}}}}
