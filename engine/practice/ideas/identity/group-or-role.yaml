need: Deny changes to any $kind1, unless the requester is in `$group1` or holds the ClusterRole `cluster-admin`.
point: A group goes in `subjects` and a ClusterRole in `clusterRoles`. In one entry, or under `all`, they are ANDed. For either to be enough, give each an entry under `any`.
body: restrict-access
right: {background: false, match: {any: [{resources: {kinds: [$kind1]}}]}, exclude: {any: [{subjects: [{kind: Group, name: $group1}]}, {clusterRoles: [cluster-admin]}]}}
mistakes:
- policy: {background: false, match: {any: [{resources: {kinds: [$kind1]}}]}, exclude: {any: [{subjects: [{kind: Group, name: $group1}], clusterRoles: [cluster-admin]}]}}
- breaks: 1
  policy: {background: false, match: {any: [{resources: {kinds: [$kind1]}}]}, exclude: {all: [{subjects: [{kind: Group, name: $group1}]}, {clusterRoles: [cluster-admin]}]}}
- breaks: 1
  policy: {background: false, match: {any: [{resources: {kinds: [$kind1]}}]}, exclude: {any: [{subjects: [{kind: Group, name: $group1}, {kind: Group, name: cluster-admin}]}]}}
requests:
- {do: UPDATE $kind1 $ns1/$app1, by: $user1, groups: [$group1], clusterRoles: [edit], want: spared}
- {do: UPDATE $kind1 $ns1/$app1, by: $user2, groups: [$group2], clusterRoles: [cluster-admin], want: spared}
- {do: UPDATE $kind1 $ns1/$app1, by: $user3, groups: [$group2], clusterRoles: [admin], want: applies}
- {do: UPDATE $kind1 $ns1/$app1, by: $user4, groups: [$group1], clusterRoles: [cluster-admin], want: spared}
