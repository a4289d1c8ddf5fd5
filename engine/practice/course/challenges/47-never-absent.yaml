title: It worked in the CLI
topic: api-defaults
level: medium
goal: A new Pod that would run as the ServiceAccount `default` must run as `restricted`, which every namespace has. A Pod that names another account keeps it. The rule passes its tests in Kyverno's CLI, and does nothing in the cluster.
common: {name: restricted-account, rule: set-account, match: {any: [{resources: {kinds: [Pod], operations: [CREATE]}}]}}
start: {mutate: {patchStrategicMerge: {spec: {+(serviceAccountName): restricted}}}}
hints:
- The API server has filled the field in before Kyverno is called.
- "Drop the anchor, and add a precondition that `{{ request.object.spec.serviceAccountName || 'default' }}` equals `default`."
moral: For a field that has a default, “not set” arrives as the default value. Test for that value.
requests:
- {do: CREATE Pod shop/web, about: that names no ServiceAccount, has: {spec.serviceAccountName: restricted}, must: "Must run as `restricted`."}
- do: CREATE Pod shop/api
  about: "with `serviceAccountName: api`"
  pod: {serviceAccountName: api, containers: [{name: app, image: "nginx:1.27"}]}
  has: {spec.serviceAccountName: api}
  must: "Must still run as `api`."
- do: CREATE Pod billing/ledger
  about: "with `serviceAccountName: default`"
  pod: {serviceAccountName: default, containers: [{name: app, image: "nginx:1.27"}]}
  has: {spec.serviceAccountName: restricted}
  must: "Must run as `restricted`."
solution:
  preconditions: {all: [{key: "{{ request.object.spec.serviceAccountName || 'default' }}", operator: Equals, value: default}]}
  mutate: {patchStrategicMerge: {spec: {serviceAccountName: restricted}}}
cheats:
- {mutate: {patchStrategicMerge: {spec: {serviceAccountName: restricted}}}}
- preconditions: {all: [{key: "{{ request.object.spec.serviceAccountName || '' }}", operator: Equals, value: ""}]}
  mutate: {patchStrategicMerge: {spec: {serviceAccountName: restricted}}}
