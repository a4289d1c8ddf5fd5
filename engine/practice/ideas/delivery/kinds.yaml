need: Check Events, Nodes, ReplicaSets and each $core1. Kyverno is installed with its chart's defaults.
point: By default Kyverno drops Events, Nodes, ReplicaSets and everything that the group `system:nodes` sends, whatever a rule matches.
body: $check1
right: {match: {any: [{resources: {kinds: [v1/Event, Node, ReplicaSet, $core1]}}]}}
requests:
- {do: CREATE Event $ns1/$app1.17a$count1, by: $user1, want: filtered}
- {do: UPDATE Node worker-$count1, by: $user1, want: filtered}
- {do: CREATE ReplicaSet $ns1/$app1, by: $user1, want: filtered}
- {do: UPDATE $core1 $ns1/$app2, by: "system:node:worker-$count2", groups: ["system:nodes"], want: filtered}
- {do: CREATE $core1 $ns1/$app2, by: $user1, want: applies}
- {do: UPDATE $core1 $ns2/$app3, by: kube-system/$robot1, want: applies}
