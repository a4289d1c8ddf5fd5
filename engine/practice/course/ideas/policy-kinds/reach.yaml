need: Require the label `owner` on each new $kind1 in `$ns1` and in `$ns2`, and on each new Namespace.
point: A `Policy` reaches only the objects inside its own namespace. One that matches a cluster-scoped kind, or lists `namespaces`, is refused.
forms: [predict, predict, denied]
right: {match: {any: [{resources: {kinds: [$kind1], namespaces: [$ns1, $ns2]}}, {resources: {kinds: [Namespace]}}]}}
mistakes:
- breaks: 1
  policy: {namespace: $ns1, match: {any: [{resources: {kinds: [$kind1]}}]}}
- refused: true
  policy: {namespace: $ns1, match: {any: [{resources: {kinds: [$kind1, Namespace]}}]}}
- refused: true
  breaks: 1
  policy: {namespace: $ns1, match: {any: [{resources: {kinds: [$kind1], namespaces: [$ns1, $ns2]}}]}}
requests:
- {do: CREATE $kind1 $ns1/$app1, by: $user1, labels: {app: $app1}, want: applies denied}
- {do: CREATE $kind1 $ns2/$app2, by: $ns1/$robot1, labels: {app: $app2}, want: applies denied}
- {do: CREATE Namespace $ns4, by: $user2, labels: {env: $env1}, want: applies denied}
- {do: CREATE $kind1 $ns3/$app3, by: $user2, labels: {app: $app3}, want: allowed}
- {do: CREATE $kind1 $ns1/$app4, by: $user3, labels: {owner: $user3}, want: applies allowed}
