title: Must and should
topic: report-results
level: medium
goal: A Service must have the label `owner`, and should have `team`. Deny a new one with no owner, and report a stored one as `fail`. One that lacks only `team` gets in, and is reported as `warn`, whether it is new or stored. Other kinds get no entry. Today both show as `warn`.
start:
  name: require-labels
  annotations: {policies.kyverno.io/scored: "false"}
  rules:
  - {name: check-owner, match: {any: [{resources: {kinds: [Service]}}]}, validate: {failureAction: Enforce, message: Set the label owner., pattern: {metadata: {labels: {owner: "?*"}}}}}
  - {name: check-team, match: {any: [{resources: {kinds: [Service]}}]}, validate: {failureAction: Audit, message: Set the label team., pattern: {metadata: {labels: {team: "?*"}}}}}
hints:
- The annotation holds for every rule of its policy.
- Make two policies, with a line of `---` between them. Only one keeps the annotation.
moral: Scoring, like severity and category, is an annotation of the policy. Put rules together only if they matter equally.
requests:
- {do: SCAN Service shop/web, labels: {team: shop}, want: reported-fail}
- {do: SCAN Service shop/api, labels: {owner: dana}, want: reported-warn}
- {do: CREATE Service billing/api, labels: {owner: chen}, want: allowed reported-warn}
- {do: CREATE Service billing/ledger, labels: {team: billing}, want: denied}
- {do: CREATE Service search/indexer, labels: {owner: hana, team: search}, want: allowed reported-pass}
- {do: UPDATE Service search/api, labels: {owner: hana}, want: allowed reported-warn}
- {do: CREATE ConfigMap shop/settings, want: allowed reported-none}
solution:
- {body: require-owner, match: {any: [{resources: {kinds: [Service]}}]}}
- {body: require-team, failureAction: Audit, annotations: {policies.kyverno.io/scored: "false"}, match: {any: [{resources: {kinds: [Service]}}]}}
cheats:
- - {body: require-owner, match: {any: [{resources: {kinds: [Service]}}]}}
  - {body: require-team, failureAction: Audit, emitWarning: true, match: {any: [{resources: {kinds: [Service]}}]}}
- - {body: require-owner, match: {any: [{resources: {kinds: [Service]}}]}}
  - {body: require-team, annotations: {policies.kyverno.io/scored: "false"}, match: {any: [{resources: {kinds: [Service]}}]}}
- - {body: require-owner, failureAction: Audit, match: {any: [{resources: {kinds: [Service]}}]}}
  - {body: require-team, failureAction: Audit, annotations: {policies.kyverno.io/scored: "false"}, match: {any: [{resources: {kinds: [Service]}}]}}
