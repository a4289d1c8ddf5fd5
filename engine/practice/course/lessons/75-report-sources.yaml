title: Where entries come from
competency: reports
summary: Entries come from admission and from scans, which run hourly by default. With autogen, one bad Deployment is reported on itself, on its ReplicaSets and on each Pod.
text: |
  Entries come from two places. The admission controller judges requests. The reports controller scans
  stored objects when they or the policies change, and by default every hour. It merges both kinds of result
  into reports. With `background: false`, an old object gets no entry until someone updates it. An object that
  the reports controller may not read gets none from either place. By default that includes Secrets, Roles and
  most custom kinds.

  Each object is judged on its own. A rule on `Pod` has autogen copies for the controllers, so one bad
  Deployment shows up on the Deployment, on each of its ReplicaSets and on each Pod. Admission filters
  ReplicaSets out, but by default a scan ignores the filters. To narrow this, list the controllers that
  you want in the policy's annotation `pod-policies.kyverno.io/autogen-controllers`, as in `Deployment,Job`.

  An `exclude` leaves no entry. A precondition or an exception leaves a `skip`, so an auditor can see that
  the object was considered.
scenario:
  common: {body: pin-images, failureAction: Audit, match: {any: [{resources: {kinds: [Pod]}}]}}
  policy: {background: true}
  requests:
  - {do: SCAN ReplicaSet shop/web-7d9c, image: "nginx:latest", of: autogen-no-latest-tag, want: reported-fail}
predict:
  ask: The rule matches `Pod` alone. A scan reads a ReplicaSet whose image has the tag `latest`. What does the ReplicaSet's report get?
  answer: "`fail`, from `autogen-no-latest-tag`."
  wrong: ["`fail`, from `no-latest-tag`.", "Nothing, since the rule is for Pods.", "Nothing, since Kyverno filters ReplicaSets out."]
task:
  goal: Old ReplicaSets fill the reports. Keep the entries for Pods, Deployments and StatefulSets, and stop those for ReplicaSets.
  hints: ["Add the annotation to the policy's `metadata`, with the value `Deployment,StatefulSet`."]
  requests:
  - {do: SCAN ReplicaSet shop/web-7d9c, image: "nginx:latest", want: reported-none}
  - {do: SCAN Deployment shop/web, image: "nginx:latest", want: reported-fail}
  - {do: SCAN StatefulSet shop/db, want: reported-pass}
  - {do: SCAN Pod shop/web-7d9c-x2k4p, image: "nginx:latest", want: reported-fail}
  solution: {background: true, annotations: {pod-policies.kyverno.io/autogen-controllers: "Deployment,StatefulSet"}}
questions:
- id: reports-without-scans
  ask: "A policy under `Audit` has `background: false`. Which objects get an entry from it?"
  answer: Those that are created or updated after it is installed.
  wrong: ["None, since only scans write reports.", "All that it matches, once, when it is installed.", "Only those that break it, whatever their age."]
  why: Admission writes entries too. What the policy loses is the objects that nobody touches.
  scenario:
    policy: {background: false, failureAction: Audit, match: {any: [{resources: {kinds: [Service]}}]}}
    requests:
    - {do: SCAN Service shop/web, want: reported-none}
    - {do: UPDATE Service shop/web, want: reported-fail}
    - {do: CREATE Service shop/api, labels: {owner: dana}, want: reported-pass}
- id: audit-beside-a-denial
  ask: A new ConfigMap breaks one rule under `Audit`, and another policy's rule under `Enforce`. What do the reports get?
  answer: Nothing at all, from either of the rules.
  wrong: ["`fail` from the `Audit` rule.", "`fail` from the `Enforce` rule.", "`fail` from each of the two rules."]
  why: The ConfigMap is denied, so there is no object for a report to belong to.
  scenario:
    policy:
    - {body: require-team, failureAction: Audit, match: {any: [{resources: {kinds: [ConfigMap]}}]}}
    - {body: require-owner, match: {any: [{resources: {kinds: [ConfigMap]}}]}}
    requests:
    - {do: CREATE ConfigMap shop/settings, of: check-team, want: denied reported-none}
    - {do: CREATE ConfigMap shop/settings, of: check-owner, want: reported-none}
- id: mutation-in-reports
  ask: With the chart's defaults, a mutate rule adds a label to a new ConfigMap. What does the ConfigMap's report get from it?
  answer: "`pass`, since the rule has made its change."
  wrong: ["`fail`, since the label was missing.", "`skip`, since it has nothing to validate.", "Nothing, since only validate rules are reported."]
  why: Mutate, generate and verifyImages rules are reported too. Of these, though, a scan runs only verifyImages rules.
  scenario:
    policy: {body: add-label, match: {any: [{resources: {kinds: [ConfigMap]}}]}}
    requests: [{do: CREATE ConfigMap shop/settings, want: reported-pass}, {do: SCAN ConfigMap shop/rates, want: reported-none}]
- id: secrets-have-no-report
  ask: A rule audits Secrets and ConfigMaps on a default installation. Reports list the bad ConfigMaps, and no Secret. Why?
  answer: The reports controller has no permission to read Secrets.
  wrong: [Secrets are in the default resource filters., The API server sends no Secret to a webhook., Kyverno hides results that could hold secret data.]
  why: The chart lets it read what the role `view` reads, which leaves Secrets out. Grant it more with an aggregated ClusterRole.
  scenario:
    policy: {failureAction: Audit, match: {any: [{resources: {kinds: [Secret, ConfigMap]}}]}}
    requests:
    - {do: CREATE Secret shop/token, want: fail reported-none}
    - {do: SCAN Secret shop/token, want: reported-none}
    - {do: SCAN ConfigMap shop/settings, want: reported-fail}
