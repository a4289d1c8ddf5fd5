title: Keeping it in step
competency: generation
summary: Without `synchronize`, a downstream is made once and left alone. With it, Kyverno restores, updates and deletes it. `generateExisting` covers triggers that are older than the policy.
text: |
  By default a generate rule only supplies what is missing. If an object of that name is there
  already, it is left as it is, whoever made it. With `synchronize: true` in `generate`, Kyverno owns
  the downstream, and the table shows what it then does.

  Installing a policy generates nothing for the triggers that exist already. Each waits for its next
  UPDATE. `generateExisting: true` has Kyverno go through them at once. It does not overwrite
  anything by itself.

  Deleting a policy that synchronizes deletes what it has made, in every namespace. Do not count on a clone to be spared.
  `orphanDownstreamOnPolicyDelete: true` leaves those objects in place.

  All three switches are off by default. whymatch shows what one request creates or changes, and its
  notes tell the rest. This scenario has a quota under Cluster.
table:
- [When, Without `synchronize`, With it]
- [The downstream is there already, It is left as it is, It is overwritten]
- [Someone edits or deletes it, It stays so, It is restored]
- ["The rule's `data`, or a clone's source, changes", Nothing happens, It follows]
- [The trigger is updated, It is made if it is missing, It is made anew from the trigger]
- ["The trigger is deleted, or stops matching", It stays, It is deleted]
- [The policy is deleted, It stays, "It is deleted, unless it is to be orphaned"]
scenario:
  common: {name: pod-quota, rule: write-quota, match: {any: [{resources: {kinds: [Namespace]}}]}}
  policy:
    generate:
      apiVersion: v1
      kind: ResourceQuota
      name: pods
      namespace: "{{ request.object.metadata.name }}"
      generateExisting: true
      data: {spec: {hard: {pods: "20"}}}
  cluster: |
    apiVersion: v1
    kind: ResourceQuota
    metadata: {name: pods, namespace: shop}
    spec:
      hard: {pods: "500"}
  requests:
  - {do: UPDATE Namespace shop, labels: {env: prod}, oldLabels: {env: dev}, want: pass, makes: {}}
predict:
  ask: Someone has raised the quota in `shop` to 500 Pods. Now the Namespace is updated. What becomes of the quota?
  answer: It stays at 500, and the rule passes.
  wrong: [It goes back to 20., "It stays at 500, and the rule gives an error."]
task:
  goal: Have Kyverno hold the quota `pods` at 20 in every Namespace, even where it has been changed.
  hints: ["Add `synchronize: true` to `generate`."]
  requests:
  - {do: UPDATE Namespace shop, labels: {env: prod}, oldLabels: {env: dev}, makes: {ResourceQuota shop/pods: {spec.hard.pods: "20"}}, must: "Its quota must go back to 20 Pods."}
  - {do: CREATE Namespace billing, makes: {ResourceQuota billing/pods: {spec.hard.pods: "20"}}, must: "Must get the quota `pods`, at 20."}
  - {do: CREATE Service shop/web, makes: {}, must: "Nothing may be generated."}
  solution:
    generate:
      apiVersion: v1
      kind: ResourceQuota
      name: pods
      namespace: "{{ request.object.metadata.name }}"
      generateExisting: true
      synchronize: true
      data: {spec: {hard: {pods: "20"}}}
differences:
- id: clone-outlives-policy
  guides: A clone stays when its policy is deleted, even under `synchronize`. Only what came from `data` is removed.
  kyverno: Under `synchronize`, deleting the policy deletes the copies of a `cloneList` too. The code treats a `clone` alike, though one of Kyverno's own tests expects that copy to stay.
  safe: "Write `orphanDownstreamOnPolicyDelete: true` wherever the objects must outlive the policy."
  scenario:
    policy:
      name: shared-settings
      rule: copy-settings
      match: {any: [{resources: {kinds: [Namespace]}}]}
      generate: {namespace: "{{ request.object.metadata.name }}", synchronize: true, cloneList: {namespace: platform, kinds: [v1/ConfigMap]}}
    cluster: |
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: proxy, namespace: platform}
      data: {port: "3128"}
    requests: [{do: CREATE Namespace shop, want: pass, makes: {ConfigMap shop/proxy: {}}}]
questions:
- id: older-triggers
  ask: A new policy generates a quota for each Namespace. Forty Namespaces exist already, and should get theirs now. What does it need?
  answer: "`generateExisting: true`"
  wrong: ["`synchronize: true`", "`background: true`", "`mutateExistingOnPolicyUpdate: true`"]
  why: "`synchronize` looks after what has been generated, `background` is about scans for reports, and `mutateExistingOnPolicyUpdate` is for mutate rules."
  scenario:
    policy:
      name: pod-quota
      rule: write-quota
      match: {any: [{resources: {kinds: [Namespace]}}]}
      generate: {apiVersion: v1, kind: ResourceQuota, name: pods, namespace: "{{ request.object.metadata.name }}", generateExisting: true, data: {spec: {hard: {pods: "20"}}}}
    requests: [{do: CREATE Namespace shop, want: pass, makes: {ResourceQuota shop/pods: {}}}]
- id: deleted-downstream
  ask: "A rule with `synchronize: true` has generated a NetworkPolicy. Someone who may delete NetworkPolicies deletes it. What happens?"
  answer: "It is deleted, and Kyverno makes it again."
  wrong: [Kyverno denies the deletion., It is gone until the trigger is updated., "It is deleted, and so is its trigger."]
  why: "`synchronize` repairs, and does not prevent. To close the gap in between, add a validate rule that denies the deletion."
  scenario:
    policy:
      name: closed-by-default
      rule: deny-ingress
      match: {any: [{resources: {kinds: [Namespace]}}]}
      generate: {apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, name: closed, namespace: "{{ request.object.metadata.name }}", synchronize: true, data: {spec: {podSelector: {}, policyTypes: [Ingress]}}}
    requests: [{do: CREATE Namespace shop, want: pass, makes: {NetworkPolicy shop/closed: {}}}]
- id: keep-downstream
  ask: This policy is about to be deleted. What becomes of the quotas that it has made?
  show: true
  answer: They are deleted.
  wrong: ["They stay, and are no longer restored.", They stay until their Namespaces are updated., They keep the policy from being deleted.]
  why: "Under `synchronize` a downstream goes with its policy. To keep them, first set `orphanDownstreamOnPolicyDelete: true`."
  scenario:
    common: {name: pod-quota, rule: write-quota, match: {any: [{resources: {kinds: [Namespace]}}]}}
    policy:
      generate: {apiVersion: v1, kind: ResourceQuota, name: pods, namespace: "{{ request.object.metadata.name }}", synchronize: true, data: {spec: {hard: {pods: "20"}}}}
    requests: [{do: CREATE Namespace shop, want: pass, makes: {ResourceQuota shop/pods: {}}}]
- id: update-of-older-trigger
  ask: The Namespace `shop` is older than this policy, and has no quota. Someone adds a label to it. Does it get one?
  show: true
  answer: "Yes, since an UPDATE is a trigger too."
  wrong: ["No, only a CREATE is a trigger.", "No, that takes `synchronize`.", "No, that takes `generateExisting` as well."]
  why: A rule with no `operations` is triggered by an UPDATE as well, and supplies what is missing. `generateExisting` only saves the wait.
  scenario:
    common: {name: pod-quota, rule: write-quota}
    policy:
      match: {any: [{resources: {kinds: [Namespace]}}]}
      generate: {apiVersion: v1, kind: ResourceQuota, name: pods, namespace: "{{ request.object.metadata.name }}", data: {spec: {hard: {pods: "20"}}}}
    requests: [{do: UPDATE Namespace shop, labels: {env: prod}, oldLabels: {}, makes: {ResourceQuota shop/pods: {}}}]
