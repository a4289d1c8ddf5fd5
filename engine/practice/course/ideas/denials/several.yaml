need: Every new $kind1 must have the label `owner`. In `$ns1` it must have `team` as well.
point: A request must get past every enforcing policy that reaches it. A `Policy` adds to the `ClusterPolicy` in its own namespace, and does nothing elsewhere.
forms: [decide, denied]
common: {match: {any: [{resources: {kinds: [$kind1]}}]}}
right: [{body: require-owner}, {body: require-team, namespace: $ns1}]
mistakes:
- policy: [{body: require-owner}, {body: require-team, namespace: $ns1, failureAction: Audit}]
- breaks: 1
  policy: [{body: require-owner, failureAction: Audit}, {body: require-team, namespace: $ns1}]
- breaks: 2
  policy: [{body: require-owner}, {body: require-team}]
requests:
- {do: CREATE $kind1 $ns1/$app1, by: $user1, labels: {owner: $user1}, want: denied}
- {do: CREATE $kind1 $ns1/$app2, by: $user1, labels: {team: $ns1}, want: denied}
- {do: CREATE $kind1 $ns2/$app3, by: $user2, labels: {owner: $user2}, want: allowed}
- {do: CREATE $kind1 $ns1/$app4, by: $user2, labels: {owner: $user2, team: $ns1}, want: allowed}
- {do: CREATE $kind1 $ns2/$app1, by: $user3, clusterRoles: [cluster-admin], labels: {team: $ns2}, want: denied}
- {do: CREATE $kind1 $ns3/$app2, by: $ns1/$robot1, labels: {owner: $user3}, want: allowed}
