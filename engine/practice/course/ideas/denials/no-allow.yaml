need: Deny a new $kind1 that has no label `owner`. In `$ns1`, the label `team` is required in its place.
point: No policy lifts another. A pass in a `Policy` does not outweigh a violation of a `ClusterPolicy`, so the wider rule has to leave the namespace out itself.
forms: [decide, denied]
common: {match: {any: [{resources: {kinds: [$kind1]}}]}}
right:
- {body: require-owner, exclude: {any: [{resources: {namespaces: [$ns1]}}]}}
- {body: require-team, namespace: $ns1}
mistakes:
- policy: [{body: require-owner}, {body: require-team, namespace: $ns1}]
- policy: [{body: require-owner}, {body: require-team, name: require-owner, namespace: $ns1}]
- policy: [{body: require-team, namespace: $ns1, applyRules: One}, {body: require-owner}]
requests:
- {do: CREATE $kind1 $ns1/$app1, by: $user1, labels: {team: $ns1}, want: allowed}
- {do: CREATE $kind1 $ns1/$app2, by: $user1, labels: {owner: $user1}, want: denied}
- {do: CREATE $kind1 $ns2/$app3, by: $user2, labels: {team: $ns2}, want: denied}
- {do: CREATE $kind1 $ns2/$app4, by: $user2, labels: {owner: $user2}, want: allowed}
- {do: CREATE $kind1 $ns1/$app3, by: $user3, labels: {owner: $user3, team: $ns1}, want: allowed}
