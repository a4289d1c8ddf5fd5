title: The whole guardrail
topic: operators
level: hard
body: require-probes
goal: "Write the selection. Check Deployments and StatefulSets that are created or updated with two replicas or more, in namespaces labelled `env: prod`, and nothing else. Spare the namespace `legacy`, and spare the ServiceAccount `restorer` of `backup` everywhere. A new workload that is checked and has no readiness probe must be denied."
start: {match: {any: [{resources: {kinds: [Deployment]}}]}}
hints:
- Kinds, operations and the namespace's label fit in one `match` entry.
- "The two exclusions are separate reasons. One of them needs `background: false`."
- The replica count needs a precondition, with `GreaterThanOrEquals`.
moral: Each part of the sentence has its place. What and where go in `match`, who is spared in `exclude`, and content in a precondition.
requests:
- {do: CREATE StatefulSet shop/db, replicas: 2, namespaceLabels: {env: prod}, want: applies denied}
- {do: UPDATE Deployment billing/api, by: backup/tester, replicas: 5, namespaceLabels: {env: prod}, want: applies}
- {do: CREATE Deployment shop/admin, replicas: 1, namespaceLabels: {env: prod}, want: spared}
- {do: CREATE Deployment sandbox/web, replicas: 3, labels: {env: prod}, namespaceLabels: {env: dev}, want: spared}
- {do: UPDATE Deployment legacy/erp, replicas: 3, namespaceLabels: {env: prod}, want: spared}
- {do: CREATE Deployment shop/web, by: backup/restorer, replicas: 3, namespaceLabels: {env: prod}, want: spared}
- {do: DELETE Deployment shop/web, replicas: 3, namespaceLabels: {env: prod}, want: spared}
- {do: UPDATE StatefulSet shop/cache, replicas: 3, namespaceLabels: {env: prod}, want: applies}
- {do: CREATE Service shop/web, namespaceLabels: {env: prod}, want: spared}
solution:
  background: false
  match: {any: [{resources: {kinds: [Deployment, StatefulSet], operations: [CREATE, UPDATE], namespaceSelector: {matchLabels: {env: prod}}}}]}
  exclude: {any: [{resources: {namespaces: [legacy]}}, {subjects: [{kind: ServiceAccount, name: restorer, namespace: backup}]}]}
  preconditions: {all: [{key: "{{ request.object.spec.replicas }}", operator: GreaterThanOrEquals, value: 2}]}
cheats:
- background: false
  match: {any: [{resources: {kinds: [Deployment, StatefulSet], namespaceSelector: {matchLabels: {env: prod}}}}]}
  exclude: {any: [{resources: {namespaces: [legacy]}}, {subjects: [{kind: ServiceAccount, name: restorer, namespace: backup}]}]}
  preconditions: {all: [{key: "{{ request.object.spec.replicas }}", operator: GreaterThanOrEquals, value: 2}]}
- background: false
  match: {any: [{resources: {kinds: [Deployment, StatefulSet], operations: [CREATE, UPDATE], namespaceSelector: {matchLabels: {env: prod}}}}]}
  exclude: {any: [{resources: {namespaces: [legacy]}, subjects: [{kind: ServiceAccount, name: restorer, namespace: backup}]}]}
  preconditions: {all: [{key: "{{ request.object.spec.replicas }}", operator: GreaterThanOrEquals, value: 2}]}
- failureAction: Audit
  background: false
  match: {any: [{resources: {kinds: [Deployment, StatefulSet], operations: [CREATE, UPDATE], namespaceSelector: {matchLabels: {env: prod}}}}]}
  exclude: {any: [{resources: {namespaces: [legacy]}}, {subjects: [{kind: ServiceAccount, name: restorer, namespace: backup}]}]}
  preconditions: {all: [{key: "{{ request.object.spec.replicas }}", operator: GreaterThanOrEquals, value: 2}]}
