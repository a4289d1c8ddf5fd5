title: Values, users and changed objects in a test
competency: cli-test
larger: true
summary: "`variables` and `userinfo` give a test what a cluster would know. `patchedResources` and `generatedResource` name the object that a rule must produce."
text: |
  A test has no cluster to ask, so files stand in for one. A `Values` file gives namespaces their labels under
  `namespaceSelector`, and variables their values under `globalValues`. A `UserInfo` file says who sends every
  request of the test. A request is a CREATE unless you say otherwise.

  A mutate rule gives `pass` when it changes the object, and `skip` when there is nothing to change. That does not
  say what it wrote. To check that, name a file with the whole object as it should be afterwards. The same goes for a generate
  rule, whose result lists the trigger under `resources`.

  A rule for Pods checks a Deployment through its copy `autogen-NAME`, and a CronJob through
  `autogen-cronjob-NAME`. A result may name the copy. The rule's own name finds the copies too.
table:
- [Field, Where, Names]
- ["`variables`", top, "A `Values` file. `values` holds the same in place."]
- ["`userinfo`", top, "A `UserInfo` file."]
- ["`exceptions`", top, Files of PolicyExceptions.]
- ["`patchedResources`", result, A file of objects after a mutation.]
- ["`generatedResource`", result, A file with the generated object.]
scenario:
  policy:
    name: backups
    rule: default-schedule
    match: {any: [{resources: {kinds: [Secret], namespaceSelector: {matchLabels: {env: prod}}}}]}
    mutate: {patchStrategicMerge: {metadata: {labels: {+(backup): daily}}}}
  requests:
  - {do: CREATE Secret shop/token, namespaceLabels: {env: prod}, want: pass, has: {metadata.labels.backup: daily}}
  - {do: CREATE Secret shop/ledger, namespaceLabels: {env: prod}, labels: {backup: hourly}, want: skip}
predict:
  ask: "In the cluster, `shop` is labelled `env: prod`. What does this test print for `token`, under RESULT and REASON?"
  answer: "`Pass`, `Excluded`"
  wrong: ["`Pass`, `Ok`", "`Fail`, `Want pass, got skip`"]
task:
  goal: Make the test run the rule, check what it writes to `token`, and check that it leaves `ledger` alone.
  hints:
  - "Add `variables: values.yaml` at the top, so that `shop` has its label."
  - "Add `patchedResources: patched.yaml` to the result for `token`."
  - "`ledger` has the label already, so expect `skip` in a result of its own."
test:
  files:
  - name: values.yaml
    text: |
      apiVersion: cli.kyverno.io/v1alpha1
      kind: Values
      namespaceSelector:
      - name: shop
        labels: {env: prod}
  - name: patched.yaml
    text: |
      apiVersion: v1
      kind: Secret
      metadata:
        name: token
        namespace: shop
        labels: {backup: daily}
      type: Opaque
  start: |
    apiVersion: cli.kyverno.io/v1alpha1
    kind: Test
    metadata:
      name: backups
    policies: [policy.yaml]
    resources: [resources.yaml]
    results:
    - policy: backups
      rule: default-schedule
      kind: Secret
      resources: [token]
      result: pass
  why: The test does not name the values file, so `shop` has no labels and the rule selects nothing.
  solution: |
    apiVersion: cli.kyverno.io/v1alpha1
    kind: Test
    metadata:
      name: backups
    policies: [policy.yaml]
    resources: [resources.yaml]
    variables: values.yaml
    results:
    - policy: backups
      rule: default-schedule
      kind: Secret
      resources: [token]
      patchedResources: patched.yaml
      result: pass
    - policy: backups
      rule: default-schedule
      kind: Secret
      resources: [ledger]
      result: skip
  faults:
  - {when: the rule adds no label, replace: "+(backup)", with: "(backup)"}
  - {when: the rule writes the wrong schedule, replace: daily, with: weekly}
  - {when: the rule overwrites a Secret's own schedule, replace: "+(backup)", with: backup}
  cheats:
  - |
    {apiVersion: cli.kyverno.io/v1alpha1, kind: Test, policies: [policy.yaml], resources: [resources.yaml], variables: values.yaml, results: [
      {policy: backups, rule: default-schedule, resources: [token], result: pass},
      {policy: backups, rule: default-schedule, resources: [ledger], result: skip}]}
questions:
- id: test-nothing-to-mutate
  ask: "A Secret is labelled `managed: \"true\"` already. Which `result` does its row need for this rule?"
  show: true
  answer: "`skip`"
  wrong: ["`pass`", "`fail`", "`warn`"]
  why: A mutate rule that leaves the object as it was gives `skip`. It gives `pass` only when it changes something.
  scenario:
    policy: {match: {any: [{resources: {kinds: [Secret]}}]}, mutate: {patchStrategicMerge: {metadata: {labels: {managed: "true"}}}}}
    requests: [{do: CREATE Secret shop/token, labels: {managed: "true"}, want: skip}]
- id: test-generated-object
  ask: A rule generates a ResourceQuota for each new Namespace. What does its result in a test list under `resources`?
  answer: The Namespace.
  wrong: [The ResourceQuota., The Namespace and the ResourceQuota., The file that holds the ResourceQuota.]
  why: "`resources` names what triggers the rule. The file with the object that it must generate goes under `generatedResource`."
  scenario:
    policy: {body: add-quota, match: {any: [{resources: {kinds: [Namespace]}}]}}
    requests: [{do: CREATE Namespace shop, makes: {ResourceQuota shop/default-quota: {spec.hard.pods: "20"}}}]
- id: test-cronjob-rule
  ask: The rule `no-latest-tag` matches Pods. Which rule does `kyverno test` print in the row for a CronJob?
  answer: "`autogen-cronjob-no-latest-tag`"
  wrong: ["`autogen-no-latest-tag`", "`no-latest-tag-autogen-cronjobs`", "`no-latest-tag`"]
  why: A CronJob's Pods lie one level deeper than other controllers', so it has a copy of its own. The row has that name even if the result names `no-latest-tag`.
  scenario:
    policy: {body: pin-images, match: {any: [{resources: {kinds: [Pod]}}]}}
    requests: [{do: CREATE CronJob shop/report, image: "nginx:latest", want: fail, of: autogen-cronjob-no-latest-tag}]
- id: test-who-sends
  ask: This rule lets cluster admins off. Where does a test say that the requester is one?
  show: true
  answer: In a `UserInfo` file, named by `userinfo`.
  wrong: ["In a ClusterRoleBinding, named by `resources`.", "In each result, under `clusterRoles`.", "In the kubeconfig, by its current context."]
  why: A `UserInfo` file has `roles`, `clusterRoles` and `userInfo`. It counts for the whole test, so a second requester needs a second test.
  scenario:
    policy: {background: false, match: {any: [{resources: {kinds: [Secret]}}]}, exclude: {any: [{clusterRoles: [cluster-admin]}]}}
    requests: [{do: CREATE Secret shop/token, clusterRoles: [cluster-admin], want: excluded}]
