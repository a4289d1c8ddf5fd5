title: Break glass
topic: identity
level: medium
body: restrict-access
goal: Deny creating, updating or deleting a NetworkPolicy, unless the requester is in the group `network-admins` or holds the ClusterRole `cluster-admin`. Leave other kinds alone.
start: {match: {any: [{resources: {kinds: [NetworkPolicy]}}]}, exclude: {any: [{subjects: [{kind: Group, name: network-admins}], clusterRoles: [cluster-admin]}]}}
hints: [The policy must install first. A background scan has no requester., Two fields in one entry must both hold.]
moral: "Identity needs `background: false`, and each way in needs an entry of its own."
requests:
- {do: UPDATE NetworkPolicy shop/allow-web, by: bruno, groups: [developers], clusterRoles: [edit], want: denied}
- {do: UPDATE NetworkPolicy shop/allow-web, by: dana, groups: [network-admins], want: allowed}
- {do: DELETE NetworkPolicy billing/deny-all, by: ivan, clusterRoles: [cluster-admin], want: allowed}
- {do: DELETE NetworkPolicy billing/deny-all, by: chen, clusterRoles: [admin], want: denied}
- {do: CREATE NetworkPolicy shop/allow-all, by: ci/deployer, want: denied}
- {do: UPDATE Service shop/web, by: bruno, groups: [developers], clusterRoles: [edit], want: allowed}
solution: {background: false, match: {any: [{resources: {kinds: [NetworkPolicy]}}]}, exclude: {any: [{subjects: [{kind: Group, name: network-admins}]}, {clusterRoles: [cluster-admin]}]}}
cheats:
- {background: false, match: {any: [{resources: {kinds: [NetworkPolicy]}}]}, exclude: {any: [{subjects: [{kind: Group, name: network-admins}], clusterRoles: [cluster-admin]}]}}
- {background: false, match: {any: [{resources: {kinds: [NetworkPolicy], operations: [CREATE, UPDATE]}}]}, exclude: {any: [{subjects: [{kind: Group, name: network-admins}]}, {clusterRoles: [cluster-admin]}]}}
- {failureAction: Audit, background: false, match: {any: [{resources: {kinds: [NetworkPolicy]}}]}, exclude: {any: [{subjects: [{kind: Group, name: network-admins}]}, {clusterRoles: [cluster-admin]}]}}
