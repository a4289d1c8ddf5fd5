need: A rule requires the label `owner` on each $core1. With Helm values, let the ServiceAccount `$robot1` of `$tools1` past every policy. Change nothing for anyone else.
point: A ServiceAccount's user name is `system:serviceaccount:NAMESPACE:NAME`. The group `system:serviceaccounts:NAMESPACE` holds all of a namespace's. Setting `excludeGroups` replaces `system:nodes`.
forms: [decide, denied, choose]
common: {match: {any: [{resources: {kinds: [$core1]}}]}}
right:
  cluster: |
    config:
      excludeUsernames: ["system:serviceaccount:$tools1:$robot1"]
mistakes:
- policy:
    cluster: |
      config:
        excludeUsernames: [$robot1]
- breaks: 1
  policy:
    cluster: |
      config:
        excludeGroups: ["system:serviceaccounts:$tools1"]
- policy:
    cluster: |
      config:
        resourceFiltersInclude: ['[ServiceAccount,$tools1,$robot1]']
requests:
- {do: CREATE $core1 $ns1/$app1, by: $tools1/$robot1, labels: {app: $app1}, want: allowed}
- {do: CREATE $core1 $ns1/$app2, by: $tools1/$robot2, labels: {app: $app2}, want: denied}
- {do: CREATE $core1 $ns2/$app3, by: "system:node:worker-$count1", groups: ["system:nodes"], labels: {app: $app3}, want: allowed}
- {do: CREATE $core1 $tools1/$app4, by: $user1, labels: {app: $app4}, want: denied}
- {do: CREATE $core1 $ns2/$app1, by: $ns2/$robot1, labels: {app: $app1}, want: denied}
