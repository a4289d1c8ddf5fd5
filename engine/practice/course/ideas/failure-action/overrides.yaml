need: Deny a new $readable1 that has no label `owner`, except in `$ns1`. There, let it in and report it.
point: An override changes what a violation does in some namespaces, and `failureAction`, by default `Audit`, holds in the rest. A denied or excluded request leaves nothing in a report.
forms: [decide, denied, report, choose]
words: {readable: [ConfigMap, Service, Ingress, Deployment, StatefulSet]} # by default, a Secret gets no report
common: {match: {any: [{resources: {kinds: [$readable1]}}]}}
right:
  validate: {failureAction: Enforce, failureActionOverrides: [{action: Audit, namespaces: [$ns1]}], pattern: {metadata: {labels: {owner: "?*"}}}}
mistakes:
- policy:
    validate: {failureAction: Audit, failureActionOverrides: [{action: Enforce, namespaces: [$ns1]}], pattern: {metadata: {labels: {owner: "?*"}}}}
- policy:
    exclude: {any: [{resources: {namespaces: [$ns1]}}]}
    validate: {failureAction: Enforce, pattern: {metadata: {labels: {owner: "?*"}}}}
- breaks: 1
  policy:
    validate: {failureActionOverrides: [{action: Audit, namespaces: [$ns1]}], pattern: {metadata: {labels: {owner: "?*"}}}}
requests:
- {do: CREATE $readable1 $ns1/$app1, by: $user1, labels: {app: $app1}, want: allowed reported-fail}
- {do: CREATE $readable1 $ns2/$app2, by: $user1, labels: {app: $app2}, want: denied}
- {do: CREATE $readable1 $ns2/$app3, by: $user2, labels: {owner: $user2}, want: allowed reported-pass}
- {do: CREATE $readable1 $ns1/$app4, by: $user2, labels: {owner: $user2}, want: allowed reported-pass}
- {do: CREATE $readable1 $ns1-test/$app1, by: $user3, labels: {app: $app1}, want: denied}
- {do: CREATE $readable1 $ns3/$app2, by: $tools1/$robot1, labels: {team: $ns3}, want: denied}
