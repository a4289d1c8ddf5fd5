title: Before Kyverno sees it
competency: selection
summary: By default `kube-system` and `kyverno` are never sent to the webhook, and Kyverno filters out Events, Nodes, ReplicaSets, `kube-public` and the group `system:nodes`.
text: |
  A request passes two gates before any rule reads it. First, the API server decides whether to call
  Kyverno's webhook. With the chart's defaults it sends only the kinds and operations that some
  policy matches, and never anything in `kube-system` or `kyverno`. We call that “not sent”.

  Second, Kyverno drops requests that its own ConfigMap lists, in `resourceFilters`, `excludeGroups`,
  `excludeUsernames` and the like. By default those include Events, Nodes, ReplicaSets, `kube-public`,
  `kube-node-lease` and the group `system:nodes`. We call that “filtered”.

  No `match` block can undo either gate. If a rule looks right and stays silent, read the
  installation's settings. This scenario has some, under Cluster.
scenario:
  policy: {match: {any: [{resources: {kinds: [Deployment]}}]}}
  cluster: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: kyverno, namespace: kyverno}
    data:
      excludeGroups: system:nodes,system:serviceaccounts
  requests:
  - {do: CREATE Deployment shop/web, by: ci/deployer, want: filtered}
task:
  goal: Deployments from pipelines are not being checked. Fix that under Cluster. Keep the nodes' requests filtered, and the rule to Deployments.
  hints: [Every ServiceAccount is in the group `system:serviceaccounts`. Take it out of `excludeGroups`.]
  requests:
  - {do: CREATE Deployment shop/web, by: ci/deployer, want: applies}
  - {do: UPDATE Deployment shop/web, by: "system:node:worker-1", groups: ["system:nodes"], want: filtered}
  - {do: CREATE Service shop/web, by: ci/deployer, want: spared}
  solutionCluster: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: kyverno, namespace: kyverno}
    data:
      excludeGroups: system:nodes
differences:
- id: kube-system
  ideas: [delivery/namespaces]
  guides: To spare `kube-system`, exclude it in the rule.
  kyverno: By default it is never sent, and it is in `resourceFilters` too. Covering it takes a change to both.
  safe: Exclude it all the same. That also keeps it out of background scans, and holds on a cluster with other settings.
  scenario:
    policy: {match: {any: [{resources: {kinds: [ConfigMap], namespaces: [kube-system]}}]}}
    requests: [{do: CREATE ConfigMap kube-system/settings, want: not-sent}]
questions:
- id: cover-kube-system
  difference: kube-system
  accordingTo: kyverno
  ask: With the chart's defaults, this rule never fires on admission. What must change?
  show: true
  answer: The webhook's namespace selector and `resourceFilters`.
  wrong: [Only the webhook's namespace selector., Only `resourceFilters` in Kyverno's ConfigMap., The policy must become a `Policy` in `kube-system`.]
  why: The selector keeps the request from being sent. With that gone, the filter still drops it.
- id: filtered-events
  ask: A valid rule matches Events and never fires, on a default installation. Where is the cause?
  answer: In `resourceFilters`, in Kyverno's ConfigMap.
  wrong: [In the RBAC rules of Kyverno's ServiceAccount., In the policy's `background` setting., "In the API server, which has no admission for Events."]
  why: Events are sent once a rule matches them, and Kyverno's default filters drop them before any rule runs.
  scenario:
    policy: {match: {any: [{resources: {kinds: [v1/Event]}}]}}
    requests: [{do: CREATE Event shop/web.17a3, want: filtered}]
- id: spare-from-all-policies
  ask: Which change keeps one user's requests from every policy at admission, without editing any policy?
  answer: Adding the user to `excludeUsernames` in Kyverno's ConfigMap.
  wrong: [Binding the user to the ClusterRole `cluster-admin`., Adding the user to the group `system:masters`., Having the user pass `--force` to every `kubectl apply`.]
  why: Admission webhooks see administrators like anyone else. Kyverno's own settings can drop a request before any policy reads it.
  scenario:
    policy: {match: {any: [{resources: {kinds: [Secret]}}]}}
    cluster: |
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: kyverno, namespace: kyverno}
      data:
        excludeUsernames: dana
    requests:
    - {do: CREATE Secret shop/token, by: dana, want: filtered}
    - {do: CREATE Secret shop/token, by: ivan, groups: ["system:masters"], clusterRoles: [cluster-admin], want: applies}
