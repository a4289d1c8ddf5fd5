title: The way of a request
competency: admission
summary: Mutating webhooks, then the schema, then validating webhooks. A validate rule sees the mutated object, wherever it stands. Mutate rules run from top to bottom within a policy.
text: |
  An admission controller sees a request after it is authorised, and before it is stored. Some are built
  into the API server. Kyverno is a dynamic one: the API server calls it over HTTPS, as a webhook.

  All mutation comes before all validation. So a validate rule judges the object as it would be stored, even if it
  stands above the mutate rule, or in another policy. It cannot tell what the author wrote from what a mutation added.

  Within a policy, mutate rules run from top to bottom, and each sees what the last has left. Between
  two `ClusterPolicy` objects there is no order to rely on. Keep rules that depend on each other in one policy.
table:
- [Step, What happens, Kyverno's part]
- ["1", Authentication and authorisation, None]
- ["2", "Mutating webhooks, one after another", Mutate rules]
- ["3", The object is checked against its schema, None]
- ["4", "Validating webhooks, all at once. One refusal is enough", Validate rules]
- ["5", The object is stored in etcd, "Afterwards, generate and mutate-existing rules"]
scenario:
  common: {name: team-label}
  policy:
    rules:
    - name: require-team
      match: {any: [{resources: {kinds: [Service], operations: [CREATE, UPDATE]}}]}
      validate: {failureAction: Enforce, message: Set the label team., pattern: {metadata: {labels: {team: "?*"}}}}
    - name: default-team
      match: {any: [{resources: {kinds: [Service]}}]}
      mutate: {patchStrategicMerge: {metadata: {labels: {+(team): unassigned}}}}
  requests:
  - {do: CREATE Service payments/ledger, want: allowed, has: {metadata.labels.team: unassigned}}
predict:
  ask: The Service has no labels. What happens to it?
  answer: "It is stored with `team: unassigned`."
  wrong: [It is denied by `require-team`., It is stored with no labels.]
task:
  goal: In `payments`, a Service that comes without a `team` must be denied. Everywhere else it still gets the default.
  hints: [The validate rule cannot see that the label was missing. Keep the mutation away., Give `default-team` an `exclude` for the namespace.]
  requests:
  - {do: CREATE Service payments/ledger, want: denied}
  - {do: CREATE Service payments/api, labels: {team: cards}, want: allowed, has: {metadata.labels.team: cards}, must: "It keeps `team: cards`."}
  - {do: UPDATE Service payments/api, labels: {app: api}, oldLabels: {app: api, team: cards}, want: denied}
  - {do: CREATE Service shop/web, want: allowed, has: {metadata.labels.team: unassigned}, must: "It gets `team: unassigned`."}
  solution:
    rules:
    - name: require-team
      match: {any: [{resources: {kinds: [Service], operations: [CREATE, UPDATE]}}]}
      validate: {failureAction: Enforce, message: Set the label team., pattern: {metadata: {labels: {team: "?*"}}}}
    - name: default-team
      match: {any: [{resources: {kinds: [Service]}}]}
      exclude: {any: [{resources: {namespaces: [payments]}}]}
      mutate: {patchStrategicMerge: {metadata: {labels: {+(team): unassigned}}}}
questions:
- id: admission-phases
  ask: In which order does the API server take an authorised request through these steps?
  answer: Mutating webhooks, schema check, validating webhooks.
  wrong: ["Validating webhooks, mutating webhooks, schema check.", "Schema check, validating webhooks, mutating webhooks.", "Mutating webhooks, validating webhooks, schema check."]
  why: Whatever changes the object comes first. The result must then be a valid object of its kind, and only then are the validating webhooks asked.
  scenario:
    policy:
    - {name: require-owner, match: {any: [{resources: {kinds: [Service], operations: [CREATE]}}]}}
    - {name: default-owner, rule: add-owner, match: {any: [{resources: {kinds: [Service]}}]}, mutate: {patchStrategicMerge: {metadata: {labels: {+(owner): platform}}}}}
    requests: [{do: CREATE Service shop/web, want: allowed, has: {metadata.labels.owner: platform}}]
- id: mutation-breaks-validation
  ask: One policy enforces at most 3 replicas. Another sets `replicas` to 5. A Deployment is sent with 2. What happens?
  answer: "It is denied, for having 5."
  wrong: [It is stored with 2., It is stored with 5., It depends on the policies' names.]
  why: The validate rule sees the 5 that the mutation wrote, and not the 2 that was sent.
  scenario:
    common: {match: {any: [{resources: {kinds: [Deployment], operations: [CREATE]}}]}}
    policy:
    - {name: cap-replicas, rule: at-most-three, validate: {failureAction: Enforce, message: Run at most 3 replicas., pattern: {spec: {replicas: "<=3"}}}}
    - {name: scale-up, rule: set-five, mutate: {patchStrategicMerge: {spec: {replicas: 5}}}}
    requests: [{do: CREATE Deployment shop/web, replicas: 2, want: denied}]
- id: order-of-two-mutations
  ask: One mutate rule selects by a label that another adds. How do you make sure that it runs second?
  answer: Put it below the other, in the same policy.
  wrong: [Give its policy a name that sorts later., Create its policy after the other one., Give the rule a higher `priority`.]
  why: Only the rules of one policy have an order that you can rely on. A rule has no priority.
  scenario:
    policy:
      name: backups
      rules:
      - {name: default-tier, match: {any: [{resources: {kinds: [StatefulSet]}}]}, mutate: {patchStrategicMerge: {metadata: {labels: {+(tier): data}}}}}
      - {name: add-backup, match: {any: [{resources: {kinds: [StatefulSet], selector: {matchLabels: {tier: data}}}}]}, mutate: {patchStrategicMerge: {metadata: {labels: {backup: daily}}}}}
    requests: [{do: CREATE StatefulSet shop/db, has: {metadata.labels: {tier: data, backup: daily}}}]
