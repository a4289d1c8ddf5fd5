title: A limit for each namespace
topic: context
level: medium
goal: "The ConfigMap `platform/job-limits` says how many Pods a Job may run at once in each namespace. Deny a new Job whose `parallelism` is above its namespace's limit. A namespace that is not listed has the limit under `fallback`. The numbers change often, so read them from the ConfigMap."
cluster: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: job-limits, namespace: platform}
  data:
    analytics: "20"
    billing: "6"
    ci-runners: "40"
    data-science: "8"
    media: "12"
    sandbox: "1"
    team-search: "2"
    fallback: "3"
common: {name: job-limits, rule: check-parallelism, match: {any: [{resources: {kinds: [Job], operations: [CREATE]}}]}}
start:
  context: [{name: limits, configMap: {name: job-limits, namespace: platform}}]
  validate: {failureAction: Enforce, message: This Job runs too many Pods at once., deny: {conditions: {all: [{key: "{{ request.object.spec.parallelism || `1` }}", operator: GreaterThan, value: "{{ limits.data.request.namespace }}"}]}}}
hints:
- "`limits.data.request.namespace` looks for a key named `request`. The namespace needs braces of its own, inside the others."
- A namespace can have a hyphen, so the inner variable needs double quotes around it.
- What follows `||` can be another path.
moral: The inner variable becomes part of the outer expression, so quote it as you would any key.
requests:
- {do: CREATE Job analytics/rollup, about: with a `parallelism` of 20, want: allowed, content: {spec: {parallelism: 20, template: &pods {spec: {restartPolicy: Never, containers: [{name: app, image: "batch:4.0"}]}}}}}
- {do: CREATE Job analytics/backfill, about: with a `parallelism` of 21, want: denied, content: {spec: {parallelism: 21, template: *pods}}}
- {do: CREATE Job data-science/train, about: with a `parallelism` of 8, want: allowed, content: {spec: {parallelism: 8, template: *pods}}}
- {do: CREATE Job data-science/sweep, about: with a `parallelism` of 10, want: denied, content: {spec: {parallelism: 10, template: *pods}}}
- {do: CREATE Job sandbox/trial, about: with a `parallelism` of 2, want: denied, content: {spec: {parallelism: 2, template: *pods}}}
- {do: CREATE Job billing/invoices, about: with a `parallelism` of 6, want: allowed, content: {spec: {parallelism: 6, template: *pods}}}
- {do: CREATE Job ci-runners/build, about: with a `parallelism` of 40, want: allowed, content: {spec: {parallelism: 40, template: *pods}}}
- {do: CREATE Job media/encode, about: with a `parallelism` of 12, want: allowed, content: {spec: {parallelism: 12, template: *pods}}}
- {do: CREATE Job team-search/reindex, about: with a `parallelism` of 3, want: denied, content: {spec: {parallelism: 3, template: *pods}}}
- {do: CREATE Job shop/export, about: with a `parallelism` of 3, want: allowed, content: {spec: {parallelism: 3, template: *pods}}}
- {do: CREATE Job shop/import, about: with a `parallelism` of 4, want: denied, content: {spec: {parallelism: 4, template: *pods}}}
solution:
  context: [{name: limits, configMap: {name: job-limits, namespace: platform}}]
  validate: {failureAction: Enforce, message: This Job runs too many Pods at once., deny: {conditions: {all: [{key: "{{ request.object.spec.parallelism || `1` }}", operator: GreaterThan, value: '{{ limits.data."{{ request.namespace }}" || limits.data.fallback }}'}]}}}
cheats:
- context: [{name: limits, configMap: {name: job-limits, namespace: platform}}]
  validate: {failureAction: Enforce, deny: {conditions: {all: [{key: "{{ request.object.spec.parallelism }}", operator: GreaterThan, value: "{{ limits.data.{{ request.namespace }} || limits.data.fallback }}"}]}}}
- context: [{name: limits, configMap: {name: job-limits, namespace: platform}}]
  validate: {failureAction: Enforce, deny: {conditions: {all: [{key: "{{ request.object.spec.parallelism }}", operator: GreaterThan, value: '{{ limits.data."{{ request.namespace }}" }}'}]}}}
- context: [{name: limits, configMap: {name: job-limits, namespace: platform}}]
  validate: {failureAction: Enforce, deny: {conditions: {all: [{key: "{{ request.object.spec.parallelism }}", operator: GreaterThan, value: "{{ limits.data.request.namespace || limits.data.fallback }}"}]}}}
