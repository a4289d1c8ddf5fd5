title: A namespace is not an identity
competency: selection
summary: "`namespaces` is where the object goes, and `subjects` is who sends it. An identity on its own is spared everywhere. A controller, not the user, creates a Deployment's Pods."
text: |
  “Exclude `ci`” can mean two things. `namespaces: [ci]` spares objects that go into that namespace,
  whoever sends them. A subject with `namespace: ci` spares what that ServiceAccount sends, wherever
  it goes. Neither implies the other.

  An identity that is excluded on its own escapes the rule in every namespace. To spare it in one
  place only, put `subjects` and `resources.namespaces` in the same entry.

  Identity does not pass down to what an object creates. When an excluded ServiceAccount makes a
  Deployment, its Pods are created by the ReplicaSet controller, and a rule on Pods checks them.
scenario:
  policy: {background: false, match: {any: [{resources: {kinds: [Deployment]}}]}, exclude: {any: [{resources: {namespaces: [ci]}}]}}
  requests:
  - {do: CREATE Deployment shop/web, by: ci/deployer, want: applies}
task:
  goal: Keep the rule to Deployments. Spare those that the ServiceAccount `deployer` of `ci` sends, and no others.
  hints: [Replace `resources` in the exclusion with `subjects`., "A subject is `{kind: ServiceAccount, name: deployer, namespace: ci}`."]
  requests:
  - {do: CREATE Deployment shop/web, by: ci/deployer, want: spared}
  - {do: CREATE Deployment ci/runner, by: bruno, want: applies}
  - {do: UPDATE Deployment shop/web, by: ci/tester, want: applies}
  - {do: CREATE Service shop/web, by: bruno, want: spared}
  solution: {background: false, match: {any: [{resources: {kinds: [Deployment]}}]}, exclude: {any: [{subjects: [{kind: ServiceAccount, name: deployer, namespace: ci}]}]}}
questions:
- id: subject-namespace
  ask: Where can this ServiceAccount create Secrets without being checked?
  show: true
  answer: In every namespace that RBAC lets it write to.
  wrong: [Only in `ci`., In every namespace except `ci`., "Nowhere, until the entry also lists `namespaces`."]
  why: A subject's `namespace` says where the account lives. It puts no limit on where its requests go.
  scenario:
    policy: {background: false, match: {any: [{resources: {kinds: [Secret]}}]}, exclude: {any: [{subjects: [{kind: ServiceAccount, name: deployer, namespace: ci}]}]}}
    requests: [{do: CREATE Secret billing/token, by: ci/deployer, want: excluded}, {do: CREATE Secret ci/token, by: ci/deployer, want: excluded}]
- id: pods-of-excluded
  ask: "`ci/deployer` creates a Deployment whose Pods break this enforcing rule. What happens?"
  show: true
  answer: The Deployment is accepted, and its Pods are blocked.
  wrong: [The Deployment and its Pods are all accepted., "The Deployment is blocked, so it makes no Pods.", "The Deployment is accepted, and its Pods are only reported."]
  why: The Deployment's request is excluded. Each Pod is a new request, from the ReplicaSet controller, which is not.
  scenario:
    policy: {body: pin-images, background: false, match: {any: [{resources: {kinds: [Pod]}}]}, exclude: {any: [{subjects: [{kind: ServiceAccount, name: deployer, namespace: ci}]}]}}
    requests:
    - {do: CREATE Pod shop/web-7d9c-x2k4p, by: kube-system/replicaset-controller, image: "nginx:latest", want: applies denied}
    - {do: CREATE Deployment shop/web, by: ci/deployer, image: "nginx:latest", want: excluded allowed}
