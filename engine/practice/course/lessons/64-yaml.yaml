title: YAML that means something else
competency: yaml
summary: A dash starts a list item, and indentation gives a key its parent. Of a repeated key the last counts. Quote `*`, `!`, `{{`, `yes`, `true` and numbers where you mean text.
text: |
  Kyverno never sees your YAML. `kubectl` turns it into JSON first, so a slip of one character can give a
  valid policy with another meaning.

  A dash starts a new item of a list. One too many splits an entry in two. One too few joins two entries,
  and where that repeats a key, only the last counts. The same happens to two documents with no `---` between them.

  Indentation decides whose child a key is. Most misplaced keys make `kubectl apply` fail. Inside a `pattern` any key is
  allowed, so there the rule installs and checks the wrong place.

  A value without quotes is not always text. The values of labels and annotations always are, so quote what you compare them with.
table:
- [Without quotes, YAML reads]
- ["`true`, `yes`, `on`, `false`, `no`, `off`", A boolean]
- ["`2`, `1.10`", "A number, and the second is `1.1`"]
- ["`*-prod`", "An alias, which is an error"]
- ["`{{ request.name }}`", "A map, which is an error"]
- ["`!NodePort`", A tag on an empty value]
- ["`team-*`, `512Mi`", Text]
scenario:
  common: {name: require-owner}
  policy:
    match:
      any:
      - resources: {kinds: [Secret]}
        resources: {kinds: [Service], namespaces: [shop]}
  requests:
  - {do: CREATE Secret shop/token, want: not-matched allowed}
predict:
  ask: This Secret has no label `owner`. What happens to the request?
  answer: "It is allowed: the rule does not match."
  wrong: ["It is denied: the rule fails.", "It is allowed: the policy was refused."]
task:
  goal: Require the label `owner` of every new Secret, and of new Services in `shop`. Let all else in.
  hints: ["`resources` is written twice in one item, and only the last counts.", Put a dash before the second `resources`.]
  requests:
  - {do: CREATE Secret shop/token, want: denied}
  - {do: CREATE Secret billing/key, want: denied}
  - {do: CREATE Service shop/web, want: denied}
  - {do: CREATE Service billing/ledger, want: allowed}
  - {do: CREATE ConfigMap shop/settings, want: allowed}
  - {do: CREATE Secret shop/key, labels: {owner: dana}, want: allowed}
  solution: {match: {any: [{resources: {kinds: [Secret]}}, {resources: {kinds: [Service], namespaces: [shop]}}]}}
questions:
- id: needs-no-quotes
  ask: Which of these values can be written without quotes, and is still that text?
  answer: "`team-*`"
  wrong: ["`*-prod`", "`!*:latest`", "`{{ request.name }}`"]
  why: "`*`, `!` and `{` are special only at the start of a value. There they begin an alias, a tag and a map."
  scenario:
    policy: {match: {any: [{resources: {kinds: [Secret], namespaces: [team-*]}}]}}
    requests: [{do: CREATE Secret team-a/token, want: applies}]
- id: yes-is-a-boolean
  ask: "A Service labelled `public: \"yes\"` is created. What happens?"
  show: true
  answer: "It is allowed, since the label is not the boolean `true`."
  wrong: ["It is denied, since the label equals `yes`.", "It is denied, since the condition ends in an error.", "It is allowed, since the policy was refused."]
  why: "`kubectl` reads a bare `yes` as `true`. A condition may hold a value of any type, so the policy installs, and text never equals a boolean."
  scenario:
    common: {name: no-public-services, rule: check-label, match: {any: [{resources: {kinds: [Service], operations: [CREATE]}}]}}
    policy: {validate: {failureAction: Enforce, deny: {conditions: {all: [{key: "{{ request.object.metadata.labels.public || '' }}", operator: Equals, value: yes}]}}}}
    requests: [{do: CREATE Service shop/web, labels: {public: "yes"}, want: pass allowed}]
- id: boolean-as-a-label
  ask: What does this rule do to a new Service?
  show: true
  answer: "Nothing: the policy is refused."
  wrong: ["It adds the label, with the text `true`.", "It adds the label, as a boolean.", It ends in an error.]
  why: "A label's value is a string, and Kyverno checks that in a patch or a pattern when the policy is applied. Write `\"true\"`."
  scenario:
    common: {name: add-label, rule: mark-managed, match: {any: [{resources: {kinds: [Service]}}]}}
    policy: {mutate: {patchStrategicMerge: {metadata: {labels: {managed: true}}}}}
    requests: [{do: CREATE Service shop/web, want: invalid-policy}]
- id: two-documents
  ask: A file holds two ClusterPolicies, one under the other, with no `---` between them. What does `kubectl apply` install?
  answer: Only the second policy.
  wrong: [Only the first policy., Both policies., One policy with the rules of both.]
  why: The two are one map in which every key is repeated, and of each the last counts. A stricter YAML tool would refuse the file.
  scenario:
    policy: |
      apiVersion: kyverno.io/v1
      kind: ClusterPolicy
      metadata: {name: first}
      spec:
        rules:
        - name: secrets
          match: {any: [{resources: {kinds: [Secret]}}]}
          validate: {failureAction: Enforce, pattern: {metadata: {labels: {owner: "?*"}}}}
      apiVersion: kyverno.io/v1
      kind: ClusterPolicy
      metadata: {name: second}
      spec:
        rules:
        - name: services
          match: {any: [{resources: {kinds: [Service]}}]}
          validate: {failureAction: Enforce, pattern: {metadata: {labels: {owner: "?*"}}}}
    requests: [{do: CREATE Secret shop/token, want: allowed}, {do: CREATE Service shop/web, want: denied}]
