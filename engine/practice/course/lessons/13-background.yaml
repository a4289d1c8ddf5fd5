title: Background scans
competency: background
summary: Scans are on by default, and report without blocking. A scan has no requester, counts as CREATE, and by default ignores filters.
text: |
  Admission sees only new requests. To cover what is already in the cluster, Kyverno also scans stored
  objects with its validate and verifyImages rules, and writes the results to policy reports. A scan
  never blocks or deletes anything, even under `Enforce`.

  By default, scans are on unless the policy says `background: false`, and then a scan's outcome is “not sent”.
  A scan uses the same `match` and `exclude`, with two things to know: it has no requester, and it
  counts as a `CREATE`. A rule that lists only `UPDATE` is never matched in a scan.

  With the chart's defaults a scan also ignores Kyverno's resource filters. That is why a report
  can list objects in `kube-system` that admission never checked. It reads only what Kyverno's roles
  allow, though. By default that leaves out Secrets, so a scan of one is “not sent” too.
scenario:
  policy: {background: true, match: {any: [{resources: {kinds: [Service], operations: [UPDATE]}}]}}
  requests:
  - {do: SCAN Service shop/web, want: not-matched}
task:
  goal: Make existing Services show up in reports, while updates are still checked and deletions are not.
  hints: [A scan is matched as if it were a `CREATE`.]
  requests:
  - {do: SCAN Service shop/web, want: applies}
  - {do: UPDATE Service shop/web, want: applies}
  - {do: DELETE Service shop/web, want: spared}
  solution: {background: true, match: {any: [{resources: {kinds: [Service], operations: [CREATE, UPDATE]}}]}}
questions:
- id: scan-under-enforce
  ask: You install an `Enforce` rule, and a Deployment that is already running breaks it. What does the background scan do?
  answer: It records a failure in a policy report.
  wrong: [It deletes the Deployment., It scales the Deployment to zero., "Nothing, since scans are only for `Audit` rules."]
  why: The rule applies in the scan, but there is no request to refuse. A scan only reports.
  scenario:
    policy: {match: {any: [{resources: {kinds: [Deployment]}}]}}
    requests: [{do: SCAN Deployment shop/web, want: applies reported-fail}]
- id: background-off
  ask: "What does a validate policy lose with `background: false`?"
  answer: Periodic checks of objects that already exist.
  wrong: [Checks of UPDATE requests., Checks of requests that controllers send., The ability to block a request.]
  why: Admission goes on as before, for every operation and requester. Only the scan leaves the policy out.
  scenario:
    policy: {background: false, match: {any: [{resources: {kinds: [Deployment]}}]}}
    requests: [{do: SCAN Deployment shop/web, want: not-sent}, {do: UPDATE Deployment shop/web, by: kube-system/deployment-controller, want: applies}]
- id: reported-but-never-blocked
  ask: On a default installation, an `Enforce` rule lets a bad ConfigMap into `kube-system`, and later a report lists it. Why?
  answer: "Admission leaves that namespace out, and scans do not."
  wrong: [In that namespace `Enforce` is treated as `Audit`., The webhook timed out and ran the rule afterwards., "`Enforce` blocks only updates, and never a creation."]
  why: The request was never sent to Kyverno. A scan reads stored objects, and by default ignores the resource filters.
  scenario:
    policy: {match: {any: [{resources: {kinds: [ConfigMap]}}]}}
    requests: [{do: CREATE ConfigMap kube-system/settings, want: not-sent allowed}, {do: SCAN ConfigMap kube-system/settings, want: applies reported-fail}]
