title: Trying a policy with `kyverno apply`
competency: cli-apply
summary: "`kyverno apply POLICY --resource FILE` counts the results, and exits with 1 on a `fail` or an `error`, even under `Audit`. Values stand in for the cluster."
text: |
  `kyverno apply policy.yaml --resource pod.yaml` runs policies on manifests, and installs nothing. It prints each
  violation and each mutated object, and then counts the results: `pass`, `fail`, `warn`, `error` and `skip`.
  A rule that does not match is not counted. A `fail` or an `error` makes it exit with 1, even under `Audit`.

  By itself it has no cluster. It knows no namespace's labels, no ConfigMap and no requester, and it adds none of
  the API server's defaults. An `apiCall` to Kubernetes finds only the manifests that you pass.

  A `Values` file stands in. Under `namespaceSelector` it lists namespaces, each with
  a `name` and `labels`. Under `globalValues` it gives variables, each by its dotted path. Here, that file is under Cluster.
table:
- [Option, Effect]
- ["`--values-file`, `-f`", Reads a `Values` file.]
- ["`--set`, `-s`", "Gives a variable, as `request.operation=UPDATE`."]
- ["`--userinfo`, `-u`", Reads the requester from a `UserInfo` file.]
- ["`--cluster`, `-c`", Takes the resources from your current cluster.]
- ["`--policy-report`, `-p`", Prints the results as a report.]
- ["`--audit-warn`", Counts a failure under `Audit` as `warn`.]
scenario:
  policy:
    name: prod-services
    rule: check-type
    match: {any: [{resources: {kinds: [Service], namespaceSelector: {matchLabels: {env: prod}}}}]}
    context: [{name: network, configMap: {name: network, namespace: platform}}]
    validate: {failureAction: Enforce, message: That type is not for production., pattern: {spec: {type: "{{ network.data.serviceType }}"}}}
  cluster: |
    apiVersion: cli.kyverno.io/v1alpha1
    kind: Values
    namespaceSelector:
    - name: sandbox
      labels: {env: dev}
  requests:
  - {do: CREATE Service shop/web, type: NodePort, want: not-matched}
predict:
  ask: "Your real cluster labels `shop` with `env: prod`, and would refuse this. How does `kyverno apply` end, with this values file?"
  answer: Every count is 0, and it exits with 0
  wrong: ["`fail: 1`, and it exits with 1", "`skip: 1`, and it exits with 0", "`error: 1`, and it exits with 1"]
task:
  goal: "Complete the values file. `shop` is labelled `env: prod`, and the ConfigMap holds `serviceType: ClusterIP`."
  hints: ["Add `shop` under `namespaceSelector`.", "Add `globalValues`, with the key `network.data.serviceType`."]
  requests:
  - {do: CREATE Service shop/web, type: NodePort, want: fail}
  - {do: CREATE Service shop/cart, type: ClusterIP, want: pass}
  - {do: CREATE Service sandbox/web, type: NodePort, want: none}
  solutionCluster: |
    apiVersion: cli.kyverno.io/v1alpha1
    kind: Values
    namespaceSelector:
    - name: sandbox
      labels: {env: dev}
    - name: shop
      labels: {env: prod}
    globalValues:
      network.data.serviceType: ClusterIP
questions:
- id: apply-audit-exit
  ask: A pipeline runs `kyverno apply` with this policy, and no other option. One Secret has no `owner` label. What happens?
  show: true
  answer: It counts a `fail`, and exits with 1.
  wrong: ["It counts a `fail`, and exits with 0.", "It counts a `warn`, and exits with 0.", "It counts a `skip`, and exits with 0."]
  why: A cluster would let the Secret in, but the CLI goes by the result. With `--audit-warn` it counts a `warn`, and exits with 0.
  scenario:
    policy:
      match: {any: [{resources: {kinds: [Secret]}}]}
      validate: {failureAction: Audit, pattern: {metadata: {labels: {owner: "?*"}}}}
    requests: [{do: CREATE Secret shop/token, want: fail allowed}]
- id: apply-update
  ask: Which option makes `kyverno apply` try this rule on a manifest?
  show: true
  answer: "`--set request.operation=UPDATE`"
  wrong: ["`--operation UPDATE`", "`--userinfo operation=UPDATE`", "`--resource UPDATE=secret.yaml`"]
  why: The CLI sends a CREATE unless the variable `request.operation` says otherwise. `--set` gives it, and so does a values file.
  scenario:
    policy: {match: {any: [{resources: {kinds: [Secret], operations: [UPDATE]}}]}}
    requests: [{do: CREATE Secret shop/token, want: not-matched}, {do: UPDATE Secret shop/token, want: applies}]
- id: apply-to-a-cluster
  ask: What does `kyverno apply policy.yaml --cluster` do?
  answer: It reads the cluster's objects, and judges them on your machine.
  wrong: ["It installs the policy, as `kubectl apply` would.", It has the cluster's Kyverno start a background scan., "It mutates the cluster's objects, and saves the changes."]
  why: The command only reads. That makes it a safe way to see what a new policy would say of all that is running.
  scenario:
    policy: {match: {any: [{resources: {kinds: [ConfigMap]}}]}}
    requests: [{do: SCAN ConfigMap shop/settings, want: fail}]
- id: apply-counts
  ask: "`kyverno apply` runs this rule on a ConfigMap and on two Secrets, of which one has an `owner` label. What does it count?"
  show: true
  answer: "`pass: 1, fail: 1, skip: 0`"
  wrong: ["`pass: 1, fail: 1, skip: 1`", "`pass: 2, fail: 1, skip: 0`", "`pass: 1, fail: 2, skip: 0`"]
  why: The rule does not match the ConfigMap, so it has no result to count. `skip` is for a rule that matches and then passes the object over.
  scenario:
    policy:
      match: {any: [{resources: {kinds: [Secret]}}]}
      validate: {failureAction: Enforce, pattern: {metadata: {labels: {owner: "?*"}}}}
    requests:
    - {do: CREATE Secret shop/token, labels: {owner: dana}, want: pass}
    - {do: CREATE Secret shop/key, want: fail}
    - {do: CREATE ConfigMap shop/settings, want: none}
