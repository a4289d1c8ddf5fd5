title: "Autogen: Pods and their controllers"
competency: autogen
summary: A rule on `Pod` alone is copied for Pod controllers as `autogen-NAME` and `autogen-cronjob-NAME`. A name, selector, annotation or second kind turns that off for the whole policy.
text: |
  Few people create Pods directly. If only Pods were checked, a bad Deployment would be accepted and
  then fail out of sight. So when a rule matches `Pod` alone, Kyverno generates copies for the
  controllers, with the paths moved into the Pod template: `autogen-NAME` for Deployments, StatefulSets,
  DaemonSets, Jobs and the like, and `autogen-cronjob-NAME` for CronJobs.

  A controller need not share its Pods' names or labels, so Kyverno generates nothing once a rule's
  `match` or `exclude` has `names`, a `selector` or `annotations`, or another kind in the same list as
  `Pod`. One such rule turns autogen off for the whole policy, as does a generate rule or a
  `patchesJson6902`. Namespaces are safe.

  Preconditions are rewritten along with the body, so they can read the Pod's labels without
  turning it off. The annotation `pod-policies.kyverno.io/autogen-controllers` picks the
  controllers, or `none`.
scenario:
  policy: {body: pin-images, match: {any: [{resources: {kinds: [Pod, Job]}}]}}
  requests:
  - {do: CREATE Deployment shop/web, image: "nginx:latest", want: not-matched}
task:
  goal: Make the policy cover Pods, Jobs, Deployments and CronJobs, without listing them.
  hints: ["Naming `Job` turned autogen off. Match `Pod` alone."]
  requests:
  - {do: CREATE Deployment shop/web, of: autogen-no-latest-tag, want: applies}
  - {do: UPDATE Job shop/import, of: autogen-no-latest-tag, want: applies}
  - {do: CREATE CronJob shop/report, of: autogen-cronjob-no-latest-tag, want: applies}
  - {do: CREATE Pod shop/debug, want: applies}
  solution: {body: pin-images, match: {any: [{resources: {kinds: [Pod]}}]}}
questions:
- id: cronjob-rule-name
  ask: The rule `no-latest-tag` matches `Pod` alone. Which rule checks a new CronJob?
  answer: "`autogen-cronjob-no-latest-tag`"
  wrong: ["`autogen-no-latest-tag`", "`no-latest-tag` itself", "None, until the CronJob makes a Pod"]
  why: A CronJob's Pod template is one level deeper than the other controllers', so it gets a copy of its own.
  scenario:
    policy: {body: pin-images, match: {any: [{resources: {kinds: [Pod]}}]}}
    requests: [{do: CREATE CronJob shop/report, of: autogen-cronjob-no-latest-tag, want: applies}]
- id: keeps-autogen
  ask: Which addition to an entry that matches `Pod` leaves autogen on?
  answer: "`namespaces: [shop]`"
  wrong: ["`names: [\"web-*\"]`", "`selector: {matchLabels: {app: web}}`", "`Deployment` in `kinds`"]
  why: A controller is in the same namespace as its Pods. Its name and labels may differ from theirs.
  scenario:
    policy: {body: pin-images, match: {any: [{resources: {kinds: [Pod], namespaces: [shop]}}]}}
    requests: [{do: CREATE Deployment shop/web, want: applies}]
- id: autogen-none
  ask: An enforcing rule on `Pod` has autogen set to `none`. Someone creates a Deployment whose Pods break it. What happens?
  answer: The Deployment is accepted, and its Pods are blocked.
  wrong: [The Deployment and its Pods are all accepted., "The Deployment is blocked, so it makes no Pods.", The Deployment is accepted with its template corrected.]
  why: Turning autogen off spares the controller only. The rule still matches every Pod, whoever creates it.
  scenario:
    policy: {body: pin-images, annotations: {pod-policies.kyverno.io/autogen-controllers: none}, match: {any: [{resources: {kinds: [Pod]}}]}}
    requests:
    - {do: CREATE Deployment shop/web, image: "nginx:latest", want: not-matched allowed}
    - {do: CREATE Pod shop/web-7d9c-x2k4p, by: kube-system/replicaset-controller, image: "nginx:latest", want: applies denied}
