title: Around the replica cap
topic: subresources
level: medium
body: restrict-access
goal: This rule denies creating or updating a Deployment with more than ten replicas, yet one is running with fifty. Keep that, and close the way around it. Other kinds, and deletions, are not its business.
start:
  match: {any: [{resources: {kinds: [Deployment], operations: [CREATE, UPDATE]}}]}
  preconditions: {all: [{key: "{{ request.object.spec.replicas || `0` }}", operator: GreaterThan, value: 10}]}
hints: ["`kubectl scale` does not update the Deployment itself.", Add `Deployment/scale`. Its object has `spec.replicas` too., "A validate rule on a subresource needs `background: false`."]
moral: For each field that you guard, ask whether a subresource can write it too. The fallback is for `Scale`, which leaves out a count of zero. A Deployment always has one.
requests:
- {do: UPDATE Deployment/scale shop/web, replicas: 50, want: denied}
- {do: CREATE Deployment shop/api, replicas: 11, want: denied}
- {do: UPDATE Deployment/scale shop/web, replicas: 10, want: allowed}
- {do: UPDATE Deployment/scale shop/api, replicas: 0, want: allowed}
- {do: UPDATE StatefulSet/scale shop/db, replicas: 50, want: allowed}
- {do: DELETE Deployment shop/web, replicas: 50, want: allowed}
- {do: UPDATE Deployment shop/web, replicas: 11, want: denied}
solution:
  background: false
  match: {any: [{resources: {kinds: [Deployment, Deployment/scale], operations: [CREATE, UPDATE]}}]}
  preconditions: {all: [{key: "{{ request.object.spec.replicas || `0` }}", operator: GreaterThan, value: 10}]}
cheats:
- background: false
  match: {any: [{resources: {kinds: [Deployment, "*/scale"], operations: [CREATE, UPDATE]}}]}
  preconditions: {all: [{key: "{{ request.object.spec.replicas }}", operator: GreaterThan, value: 10}]}
- background: false
  match: {any: [{resources: {kinds: [Deployment/scale]}}]}
  preconditions: {all: [{key: "{{ request.object.spec.replicas }}", operator: GreaterThan, value: 10}]}
- failureAction: Audit
  background: false
  match: {any: [{resources: {kinds: [Deployment, Deployment/scale], operations: [CREATE, UPDATE]}}]}
  preconditions: {all: [{key: "{{ request.object.spec.replicas || `0` }}", operator: GreaterThan, value: 10}]}
