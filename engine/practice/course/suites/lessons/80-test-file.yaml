title: A test and its results
competency: cli-test
larger: true
summary: "`kyverno-test.yaml` names `policies`, `resources` and the `results` that you expect. `Pass` means as expected. Where a validate rule has no result, any row passes as `Excluded`."
text: |
  `kyverno test .` finds each `kyverno-test.yaml` in a folder and below it. It needs no cluster. The file
  names `policies` and `resources` by their paths, and lists the `results` that you expect.

  Each result names a `policy`, a `rule`, some `resources` by name, and the rule's `result`. The CLI prints a
  row for each resource. `Pass` there means “as expected”, so a bad Pod that fails is a `Pass`.
  One `Fail` makes the command exit with 1.

  Read the column REASON too. If a validate or mutate rule does not select the resource, or the row misspells
  the rule's name, there is nothing to compare. The row then passes as `Excluded`, whatever you expect.

  A good test fails when the policy breaks. Give each rule a resource that passes, one that fails, and one for
  each way to be let off.
table:
- ["`result`", When]
- ["`pass`", The resource complies.]
- ["`fail`", "It breaks the rule, under `Enforce` or `Audit`."]
- ["`skip`", "A precondition is false. Also write it where the rule should not select the resource."]
- ["`warn`", "It breaks a policy annotated `policies.kyverno.io/scored: \"false\"`."]
- ["`error`", "The rule cannot be run, as when a variable is missing."]
scenario:
  policy:
    name: pin-images
    rule: no-latest
    match: {any: [{resources: {kinds: [Pod]}}]}
    preconditions: {all: [{key: "{{ request.object.metadata.labels.purpose || '' }}", operator: NotEquals, value: debug}]}
    validate: {failureAction: Enforce, message: Pin the image to a version., pattern: {spec: {containers: [{image: "!*:latest"}]}}}
  requests:
  - {do: CREATE Pod shop/floating, image: "nginx:latest", want: fail}
  - {do: CREATE Pod shop/pinned, image: "nginx:1.27", want: pass}
  - {do: CREATE Pod shop/shell, image: "busybox:latest", labels: {purpose: debug}, want: skip}
predict:
  ask: The Pod `floating` runs `nginx:latest`. What does `kyverno test` print for it, under RESULT and REASON?
  answer: "`Pass`, `Ok`"
  wrong: ["`Fail`, `Ok`", "`Fail`, `Want pass, got fail`"]
task:
  goal: This test would miss two slips in the policy. Add results for the other Pods of `resources.yaml`.
  hints: ["Copy the result. `pinned` complies with the rule.", "The precondition is false for `shell`, which is a `skip`."]
test:
  start: |
    apiVersion: cli.kyverno.io/v1alpha1
    kind: Test
    metadata:
      name: pin-images
    policies: [policy.yaml]
    resources: [resources.yaml]
    results:
    - policy: pin-images
      rule: no-latest
      kind: Pod
      resources: [floating]
      result: fail
  why: The Pod fails the rule, and that is what the test expects.
  solution: |
    apiVersion: cli.kyverno.io/v1alpha1
    kind: Test
    metadata:
      name: pin-images
    policies: [policy.yaml]
    resources: [resources.yaml]
    results:
    - policy: pin-images
      rule: no-latest
      kind: Pod
      resources: [floating]
      result: fail
    - policy: pin-images
      rule: no-latest
      kind: Pod
      resources: [pinned]
      result: pass
    - policy: pin-images
      rule: no-latest
      kind: Pod
      resources: [shell]
      result: skip
  faults:
  - {when: the rule lets `latest` through, replace: "!*:latest", with: "!*:lastest"}
  - {when: the rule refuses every tag, replace: "!*:latest", with: "!*:*"}
  - {when: Pods for debugging are no longer let off, replace: "value: debug", with: "value: debugging"}
  cheats:
  - |
    {apiVersion: cli.kyverno.io/v1alpha1, kind: Test, policies: [policy.yaml], resources: [resources.yaml], results: [
      {policy: pin-images, rule: no-latest, resources: [floating], result: fail},
      {policy: pin-images, rule: no-latest, resources: [pinned], result: pass}]}
differences:
- id: unselected-in-a-test
  guides: A resource that the rule does not select has the result `skip`, so a row that expects `pass` or `fail` for it fails.
  kyverno: The rule has no result for it. For a validate or mutate rule, `kyverno test` passes the row as `Excluded`, whatever it expects.
  safe: Expect `skip` for such a resource, and look for `Excluded` in the rows that expect anything else.
  ideas: [test-file/replica-cap, test-file/service-types, test-inputs/namespace-labels, test-inputs/autogen-names, test-inputs/default-label]
  scenario:
    policy: {match: {any: [{resources: {kinds: [Secret]}}]}}
    requests: [{do: CREATE ConfigMap shop/settings, want: not-matched}]
questions:
- id: test-audit-violation
  ask: A Secret lacks the label that this rule asks for. Which `result` does its row in a test need?
  show: true
  answer: "`fail`"
  wrong: ["`pass`", "`warn`", "`audit`"]
  why: A test is about the rule's result, and not about what a cluster does next. `Audit` lets the request in, and the result is still `fail`.
  scenario:
    policy:
      match: {any: [{resources: {kinds: [Secret]}}]}
      validate: {failureAction: Audit, pattern: {metadata: {labels: {owner: "?*"}}}}
    requests: [{do: CREATE Secret shop/token, want: fail allowed}]
- id: test-exit-code
  ask: "A test has ten rows. Each expects `result: fail`, and each of those resources breaks the rule. How does `kyverno test` end?"
  answer: With 10 tests passed, and the exit code 0.
  wrong: ["With 10 tests failed, and the exit code 1.", "With 10 tests passed, and the exit code 1.", "With 10 tests failed, and the exit code 10."]
  why: Every expectation is met. It is `kyverno apply` that exits with 1 on a violation.
  scenario:
    policy: {match: {any: [{resources: {kinds: [Secret]}}]}}
    requests: [{do: CREATE Secret shop/token, want: fail}]
- id: test-unselected-row
  ask: "A validate rule matches only Secrets. A row expects `result: fail` from it for a ConfigMap. What is printed for the row?"
  difference: unselected-in-a-test
  accordingTo: kyverno
  answer: "`Pass`, with the reason `Excluded`"
  wrong: ["`Fail`, with the reason `Want fail, got skip`", "`Fail`, with the reason `Not found`", "`Skip`, with the reason `Not matched`"]
  why: The rule gives no result, and the CLI passes such a row without looking at what it expects.
- id: test-one-rule
  ask: How do you run only the results of the rule `check-owner`?
  answer: '`kyverno test . --test-case-selector "rule=check-owner"`'
  wrong: ["`kyverno test . --file-name check-owner`", "`kyverno test . --rule check-owner`", '`kyverno test . --set "rule=check-owner"`']
  why: "`--test-case-selector`, or `-t`, takes `policy=`, `rule=` and `resource=`. `--file-name` replaces the name `kyverno-test.yaml`."
  scenario:
    policy: {match: {any: [{resources: {kinds: [Secret]}}]}}
    requests: [{do: CREATE Secret shop/token, want: fail, of: check-owner}]
