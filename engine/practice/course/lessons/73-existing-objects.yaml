title: Objects older than the policy
competency: in-cluster
summary: A new validate rule evicts nothing, and a scan reports what breaks it. By default an object that already fails may still be updated, but its new Pods are denied.
text: |
  Installing a validate rule changes nothing that is already in the cluster. What breaks the rule keeps
  running, and a background scan reports it.

  It can even be edited. On an update, an enforcing rule judges the old object too. If both fail, the result is
  `skip` and the update goes through, even when it brings in another bad value. An update that makes a
  good object bad is denied. To deny every update that leaves a violation, write
  `allowExistingViolations: false` under `validate`. A rule with `preconditions` does that anyway.

  Pods get no such grace, because they are replaced and not edited. When a node is drained, the
  controller creates new Pods, and an enforcing rule denies them. The workload then shrinks, perhaps weeks
  after the policy came. So read the reports before you enforce.
table:
- [The request, The old object, The new object, Under `Enforce`]
- ["`CREATE`", There is none, Fails, Denied]
- ["`UPDATE`", Passes, Fails, Denied]
- ["`UPDATE`", Fails, Fails, "Let in, as `skip`"]
- ["`UPDATE`", Fails, Passes, "Let in, as `pass`"]
scenario:
  common: {name: pin-images, rule: no-latest-tag, match: {any: [{resources: {kinds: [Pod]}}]}}
  policy:
    validate: {failureAction: Enforce, message: Pin the image to a version., pattern: {spec: {containers: [{image: "!*:latest"}]}}}
  requests:
  - do: UPDATE Deployment shop/web
    pod: {containers: [{name: app, image: "httpd:latest"}]}
    oldPod: {containers: [{name: app, image: "nginx:latest"}]}
    about: from the image `nginx:latest` to `httpd:latest`
    want: skip allowed
predict:
  ask: The Deployment is older than the rule. What happens to this update?
  answer: It is let in, since the old Deployment failed too.
  wrong: ["It is denied, since the new image breaks the rule.", "It is let in, since the rule never reads updates.", "It is denied, since the Deployment is locked until it is deleted."]
task:
  goal: From now on, an update that leaves a `latest` tag in place should be denied. One that pins the image must get in.
  hints: ["`allowExistingViolations` goes under `validate`, beside `failureAction`."]
  requests:
  - do: UPDATE Deployment shop/web
    pod: {containers: [{name: app, image: "httpd:latest"}]}
    oldPod: {containers: [{name: app, image: "nginx:latest"}]}
    about: from the image `nginx:latest` to `httpd:latest`
    want: denied
  - {do: UPDATE Deployment shop/api, image: "nginx:latest", labels: {owner: dana}, oldLabels: {owner: chen}, want: denied}
  - do: UPDATE Deployment shop/cart
    pod: {containers: [{name: app, image: "nginx:1.27"}]}
    oldPod: {containers: [{name: app, image: "nginx:latest"}]}
    about: from the image `nginx:latest` to `nginx:1.27`
    want: allowed
  - {do: CREATE Pod shop/debug, image: "nginx:latest", want: denied}
  solution:
    validate: {failureAction: Enforce, allowExistingViolations: false, message: Pin the image to a version., pattern: {spec: {containers: [{image: "!*:latest"}]}}}
questions:
- id: replaced-pod
  ask: A Deployment with a `latest` image was running before an enforcing rule on Pods banned that tag. One of its Pods is evicted. What happens?
  answer: Its replacement is denied by the rule.
  wrong: [Its replacement is let in as an old violation., Its replacement is only reported., The eviction is denied.]
  why: A replacement is a `CREATE`, which has no old object. That a controller sends it makes no difference.
  scenario:
    policy: {body: pin-images, match: {any: [{resources: {kinds: [Pod]}}]}}
    requests:
    - {do: CREATE Pod shop/web-7d9c-x2k4p, by: kube-system/replicaset-controller, image: "nginx:latest", want: denied}
    - {do: CREATE Pod/eviction shop/web-7d9c-m8q2z, want: allowed}
- id: good-turns-bad
  ask: An enforcing rule requires the label `owner`, with default settings. A Service that is older than the rule has that label, and an update removes it. What happens?
  answer: It is denied, since the old Service passed.
  wrong: ["It is let in, since the Service is older than the rule.", "It is let in, and reported as `fail`.", "It is let in, and the label is put back."]
  why: What counts is whether the old object fails, and not how old it is.
  scenario:
    policy: {match: {any: [{resources: {kinds: [Service]}}]}}
    requests: [{do: UPDATE Service shop/web, labels: {app: web}, oldLabels: {app: web, owner: dana}, want: denied}]
- id: delete-a-violator
  ask: "A `pattern` requires the label `owner`, under `Enforce` and with `allowExistingViolations: false`. Which request for an old Secret without that label is denied?"
  answer: An update that adds another label.
  wrong: [An update that adds `owner`., A deletion of the Secret., A read with `kubectl get secret -o yaml`.]
  why: An update must now leave the object in order. A pattern has nothing to judge on a deletion, and a read never reaches admission.
  scenario:
    policy:
      match: {any: [{resources: {kinds: [Secret]}}]}
      validate: {failureAction: Enforce, allowExistingViolations: false, pattern: {metadata: {labels: {owner: "?*"}}}}
    requests:
    - {do: UPDATE Secret shop/token, labels: {app: web, tier: edge}, oldLabels: {app: web}, want: denied}
    - {do: UPDATE Secret shop/token, labels: {app: web, owner: dana}, oldLabels: {app: web}, want: allowed}
    - {do: DELETE Secret shop/token, labels: {app: web}, want: allowed}
