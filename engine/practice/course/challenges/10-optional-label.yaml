title: The label that may be missing
topic: preconditions
level: medium
goal: "Check every Deployment that is created or updated with more than one replica, unless it is labelled `tier: batch`. Check nothing else. No request may end in an error."
start:
  match: {any: [{resources: {kinds: [Deployment]}}]}
  preconditions: {any: [{key: "{{ request.object.metadata.labels.tier }}", operator: NotEquals, value: batch}, {key: "{{ request.object.spec.replicas }}", operator: GreaterThan, value: 1}]}
hints: ["A missing key is an error. Give it a default with `|| ''`.", "Must one condition hold, or both?"]
moral: Give every optional field a default, and test with an object that lacks it.
requests:
- {do: CREATE Deployment shop/web, replicas: 3, want: applies}
- {do: UPDATE Deployment shop/api, labels: {tier: edge}, replicas: 2, want: applies}
- {do: CREATE Deployment shop/import, labels: {tier: batch}, replicas: 5, want: spared}
- {do: CREATE Deployment shop/admin, labels: {tier: edge}, replicas: 1, want: spared}
- {do: CREATE Deployment shop/debug, replicas: 1, want: spared}
- {do: CREATE StatefulSet shop/db, replicas: 3, want: spared}
solution:
  match: {any: [{resources: {kinds: [Deployment]}}]}
  preconditions: {all: [{key: "{{ request.object.metadata.labels.tier || '' }}", operator: NotEquals, value: batch}, {key: "{{ request.object.spec.replicas }}", operator: GreaterThan, value: 1}]}
cheats:
- match: {any: [{resources: {kinds: [Deployment]}}]}
  preconditions: {any: [{key: "{{ request.object.metadata.labels.tier || '' }}", operator: NotEquals, value: batch}, {key: "{{ request.object.spec.replicas }}", operator: GreaterThan, value: 1}]}
- match: {any: [{resources: {kinds: [Deployment]}}]}
  preconditions: {all: [{key: "{{ request.object.spec.replicas }}", operator: GreaterThan, value: 1}]}
