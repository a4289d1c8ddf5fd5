title: Many policies, one answer
competency: in-cluster
summary: Every installed policy that matches has its say, and one enforced violation denies the request. No policy can allow what another denies. The denial names each policy and rule that failed.
text: |
  You install a policy with `kubectl apply`, like any resource. Kyverno checks it first. If one rule is
  wrong, the whole policy is refused, and any earlier version stays in force.

  From then on, each request meets every policy that matches it. One violation under `Enforce` denies it,
  whatever the others say. There is no “allow” rule and no priority. So a `Policy` can add to what a
  `ClusterPolicy` demands in its namespace, and can take nothing away. To relax a rule, change that rule,
  with an `exclude` for example, or grant an exception to it.

  The denial that `kubectl` prints lists the enforcing policies that failed, and under each, its rules.
  A rule's text is its `message`, and for a pattern, the first place that did not fit.
table:
- [In a denial, It tells you]
- ["`admission webhook \"validate.kyverno.svc-fail\"`", "That it was Kyverno, and not RBAC"]
- ["`resource Service/shop/web was blocked`", "The kind, namespace and name"]
- ["`require-owner:`", The policy]
- ["`check-owner: 'validation error: …`", "The rule, and its message"]
- ["`failed at path /metadata/labels/owner/`", The field to fix]
scenario:
  policy:
  - {match: {any: [{resources: {kinds: [Service]}}]}}
  - {name: shop-owner, namespace: shop, failureAction: Audit, match: {any: [{resources: {kinds: [Service]}}]}}
  requests:
  - {do: CREATE Service shop/web, labels: {app: web}, want: denied}
predict:
  ask: The `ClusterPolicy` enforces the check, and the `Policy` in `shop` only audits it. The Service has no owner. What happens?
  answer: It is denied by the `ClusterPolicy`.
  wrong: ["It is let in, since the `Policy` is more specific.", "It is let in, since the `Policy` was installed last.", "It is denied, since the two policies conflict."]
task:
  goal: The shop has been granted more time. Let its Services in without an owner, and have its own policy `shop-owner` report them. In every other namespace they must still be denied.
  hints: [Nothing in the `Policy` can do this. Change the `ClusterPolicy`., "Give its rule an `exclude` with `namespaces: [shop]`."]
  requests:
  - {do: CREATE Service shop/web, labels: {app: web}, of: shop/shop-owner, want: allowed reported-fail}
  - {do: CREATE Service billing/api, labels: {app: api}, want: denied}
  - {do: CREATE Service shop-eu/web, want: denied}
  - {do: CREATE Service billing/ledger, labels: {owner: dana}, want: allowed}
  - {do: UPDATE Service shop/api, labels: {app: api}, oldLabels: {owner: dana}, want: allowed}
  solution:
  - {match: {any: [{resources: {kinds: [Service]}}]}, exclude: {any: [{resources: {namespaces: [shop]}}]}}
  - {name: shop-owner, namespace: shop, failureAction: Audit, match: {any: [{resources: {kinds: [Service]}}]}}
questions:
- id: read-the-path
  ask: A Deployment is denied with `rule autogen-no-latest-tag failed at path /spec/template/spec/containers/1/image/`. What do you change?
  answer: The image of its second container.
  wrong: [The image of its first container., The image of every one of its containers., The image of its init container.]
  why: Lists are counted from 0. The prefix `autogen-` says that the rule was written for Pods, and has been applied to the template.
  scenario:
    policy: {body: pin-images, match: {any: [{resources: {kinds: [Pod]}}]}}
    requests:
    - do: CREATE Deployment shop/web
      pod: {containers: [{name: app, image: "nginx:1.27"}, {name: proxy, image: "envoy:latest"}]}
      about: whose second container has the tag `latest`
      want: denied
      says: rule autogen-no-latest-tag failed at path /spec/template/spec/containers/1/image/
- id: one-passes-one-fails
  ask: Three enforcing policies match a new Secret. It passes two of them, and breaks the third. What happens?
  answer: It is denied.
  wrong: [The first by name decides., The newest policy decides., It is let in with a warning.]
  why: Policies have no order of rank, and a pass makes up for nothing. One enforced violation is enough.
  scenario:
    policy:
    - {body: require-contact, match: {any: [{resources: {kinds: [Secret]}}]}}
    - {body: require-owner, match: {any: [{resources: {kinds: [Secret]}}]}}
    - {body: require-team, match: {any: [{resources: {kinds: [Secret]}}]}}
    requests: [{do: CREATE Secret shop/token, labels: {contact: dana, team: shop}, want: denied}]
- id: one-bad-rule
  ask: You apply a new policy with two rules. The first is sound, and the second has no `match`. What does the cluster have afterwards?
  answer: Neither rule, since the whole policy is refused.
  wrong: ["The first rule, and a warning about the second.", "Both rules, and the second matches everything.", "Both rules, and the second matches nothing."]
  why: A policy is one object, which is stored whole or not at all. `kubectl apply` fails, and names the field.
  scenario:
    policy:
      name: require-labels
      rules:
      - {name: check-owner, match: {any: [{resources: {kinds: [Secret]}}]}, validate: {failureAction: Enforce, pattern: {metadata: {labels: {owner: "?*"}}}}}
      - {name: check-team, validate: {failureAction: Enforce, pattern: {metadata: {labels: {team: "?*"}}}}}
    requests: [{do: CREATE Secret shop/token, of: check-owner, want: invalid-policy allowed}]
- id: admins-are-checked
  ask: Someone with `cluster-admin` creates a Secret that breaks an enforcing rule. The rule says nothing about requesters. What happens?
  answer: It is denied, as it would be for anyone.
  wrong: ["It is let in, since RBAC allows it.", "It is let in, and the report names the administrator.", "It is let in, with a warning."]
  why: RBAC decides who may ask, and admission comes after it. An administrator is spared only by an exclusion, an exception or Kyverno's settings.
  scenario:
    policy: {match: {any: [{resources: {kinds: [Secret]}}]}}
    requests: [{do: CREATE Secret shop/token, by: ivan, clusterRoles: [cluster-admin], want: denied}]
