need: "Deny a new $kind1 with no label `team` in namespaces labelled `env: $env1`. In all others, let it in with a warning."
point: An override's `namespaceSelector` reads the namespace's labels, never the object's. `emitWarning` makes an audited violation visible, and softens no `Enforce`.
forms: [decide, denied, choose]
body: require-team
common: {match: {any: [{resources: {kinds: [$kind1]}}]}}
right:
  emitWarning: true
  validate: {failureAction: Audit, failureActionOverrides: [{action: Enforce, namespaceSelector: {matchLabels: {env: $env1}}}], pattern: {metadata: {labels: {team: "?*"}}}}
mistakes:
- breaks: 1
  policy:
    validate: {failureAction: Audit, failureActionOverrides: [{action: Enforce, namespaceSelector: {matchLabels: {env: $env1}}}], pattern: {metadata: {labels: {team: "?*"}}}}
- breaks: 1
  policy:
    emitWarning: true
    validate: {failureAction: Enforce, failureActionOverrides: [{action: Enforce, namespaceSelector: {matchLabels: {env: $env1}}}], pattern: {metadata: {labels: {team: "?*"}}}}
- policy:
    emitWarning: true
    validate: {failureAction: Audit, failureActionOverrides: [{action: Enforce, namespaces: [$env1]}], pattern: {metadata: {labels: {team: "?*"}}}}
requests:
- {do: CREATE $kind1 $ns1/$app1, by: $user1, labels: {app: $app1}, namespaceLabels: {env: $env1}, want: denied}
- {do: CREATE $kind1 $ns2/$app2, by: $user1, labels: {app: $app2}, namespaceLabels: {env: $env2}, want: allowed warned}
- {do: CREATE $kind1 $ns2/$app3, by: $user2, labels: {env: $env1}, namespaceLabels: {env: $env2}, want: allowed warned}
- {do: CREATE $kind1 $ns1/$app4, by: $user2, labels: {team: $ns1}, namespaceLabels: {env: $env1}, want: allowed}
- {do: CREATE $kind1 $ns3/$app1, by: $user3, labels: {env: $env2}, namespaceLabels: {env: $env1}, want: denied}
