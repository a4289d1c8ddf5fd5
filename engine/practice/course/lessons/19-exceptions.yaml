title: Exclude, precondition or exception?
competency: exceptions
summary: "`exclude` for lasting scope (no record), a precondition for the object's content (`skip`), a `PolicyException` for a waiver (`skip`). Name autogen rules to waive controllers."
text: |
  Three tools keep a rule's body from running. Choose by what the decision depends on, who should
  own it, and whether you want a record.

  A `PolicyException` is a resource of its own, so a waiver can be granted and withdrawn without
  touching the policy. It names a policy and its rules, and has a `match` block for what it covers.
  To cover a Pod's controllers, `ruleNames` must take in the autogen rules too, by name or with a
  wildcard. `operations` in its `match` are ignored.

  The Helm chart leaves exceptions off: Kyverno accepts one, and ignores it. This scenario turns them
  on, with the Helm values under Cluster.
table:
- [Tool, Use it for, What is recorded]
- ["`exclude`", "A lasting limit, by kind, name, label or identity", Nothing]
- [A precondition, "Any field of the object, or outside data", "`skip`"]
- ["`PolicyException`", A waiver that is kept apart from the policy, "`skip`"]
scenario:
  policy:
    body: pin-images
    match: {any: [{resources: {kinds: [Pod]}}]}
    exception:
      exceptions: [{policyName: pin-images, ruleNames: [no-latest-tag]}]
      match: {any: [{resources: {kinds: [Pod, Deployment], namespaces: [shop], names: ["legacy*"]}}]}
  requests:
  - {do: CREATE Deployment shop/legacy, image: "nginx:latest", want: applies}
task:
  goal: Make the exception cover the Deployment `legacy` in `shop` as well as its Pods. Other kinds and other namespaces must be treated as before.
  hints: [The rule that checks a Deployment is `autogen-no-latest-tag`. Add it to `ruleNames`.]
  requests:
  - {do: CREATE Deployment shop/legacy, want: excepted}
  - {do: CREATE Pod shop/legacy-7d9c-x2k4p, want: excepted}
  - {do: UPDATE Deployment shop/web, want: applies}
  - {do: CREATE Deployment billing/legacy, image: "nginx:latest", want: applies denied}
  - {do: CREATE StatefulSet shop/legacy, want: applies}
  - {do: CREATE Service shop/web, want: spared}
  solution:
    body: pin-images
    match: {any: [{resources: {kinds: [Pod]}}]}
    exception:
      exceptions: [{policyName: pin-images, ruleNames: [no-latest-tag, autogen-no-latest-tag]}]
      match: {any: [{resources: {kinds: [Pod, Deployment], namespaces: [shop], names: ["legacy*"]}}]}
questions:
- id: waiver-tool
  ask: One workload needs a waiver for a month. The policy must not be edited, and reports should show the waiver. What do you use?
  answer: A `PolicyException`.
  wrong: [An `exclude` entry., A precondition on its name., An entry in `resourceFilters`.]
  why: An exclusion and a precondition are edits to the policy. A filter lets the workload past every policy, and no report shows it as waived.
  scenario:
    policy:
      match: {any: [{resources: {kinds: [Service]}}]}
      exception: {exceptions: [{policyName: require-owner, ruleNames: [check-owner]}], match: {any: [{resources: {kinds: [Service], namespaces: [shop], names: [legacy]}}]}}
    requests: [{do: CREATE Service shop/legacy, want: excepted reported-skip}]
- id: exceptions-off
  ask: Kyverno is installed with `features.policyExceptions.enabled` left at its default. An exception names the rule and selects the Service `legacy`. What happens when that Service is created?
  answer: The rule applies, as if there were no exception.
  wrong: ["The exception covers it, and the result is `skip`.", "Nothing is judged, since the exception cannot be installed.", "The rule gives an error, and blocks it."]
  why: Exceptions are off by default. `kubectl apply` of one succeeds with a warning, and it covers nothing until they are turned on for its namespace.
  scenario:
    policy:
      match: {any: [{resources: {kinds: [Service]}}]}
      exception: {exceptions: [{policyName: require-owner, ruleNames: [check-owner]}], match: {any: [{resources: {kinds: [Service], namespaces: [shop], names: [legacy]}}]}}
    cluster: |
      features:
        policyExceptions:
          enabled: false
    requests: [{do: CREATE Service shop/legacy, want: applies}]
- id: no-record
  ask: A rule's body did not run for an object, and the rule has no result for it, not even `skip`. Which could be the cause?
  answer: An `exclude` entry.
  wrong: [A false precondition., A `PolicyException`., "`failureAction: Audit`."]
  why: An exclusion ends the matter before there is a result. A false precondition and an exception each give `skip`, and `Audit` runs the body.
  scenario:
    policy: {match: {any: [{resources: {kinds: [Service]}}]}, exclude: {any: [{resources: {names: [legacy]}}]}}
    requests: [{do: CREATE Service shop/legacy, want: excluded reported-none}]
- id: by-spec-field
  ask: A rule should run only on Services whose `spec.type` is `LoadBalancer`. What selects them?
  answer: A precondition on the request's object.
  wrong: [A `selector` in `match`., "`Service/LoadBalancer` in `kinds`.", An `exclude` entry for each other type.]
  why: "`match` and `exclude` cannot read `spec`. A precondition can read any field."
  scenario:
    policy: {match: {any: [{resources: {kinds: [Service]}}]}, preconditions: {all: [{key: "{{ request.object.spec.type }}", operator: Equals, value: LoadBalancer}]}}
    requests: [{do: CREATE Service shop/web, type: LoadBalancer, want: applies}, {do: CREATE Service shop/api, type: ClusterIP, want: skipped}]
- id: exception-operations
  ask: This exception lists only `UPDATE`. The Service `legacy` is created. What happens?
  show: true
  answer: "The exception covers it, though this is a CREATE."
  wrong: ["The rule applies, since this is a CREATE.", The exception is refused for having `operations`., "The rule gives an error, and blocks it."]
  why: Kyverno ignores `operations` in an exception's `match`. To limit one, test `request.operation` in its `conditions`.
  scenario:
    policy:
      match: {any: [{resources: {kinds: [Service]}}]}
      exception: {exceptions: [{policyName: require-owner, ruleNames: [check-owner]}], match: {any: [{resources: {kinds: [Service], names: [legacy], operations: [UPDATE]}}]}}
    requests: [{do: CREATE Service shop/legacy, want: excepted}]
