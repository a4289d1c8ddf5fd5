title: No shell in the database
topic: subresources
level: hard
body: restrict-access
goal: Deny `kubectl exec` into Pods in `payments` whose name starts with `db-`, and nothing else. Members of `sre` may still do it.
start: {background: false, match: {any: [{resources: {kinds: [Pod], namespaces: [payments], names: ["db-*"], operations: [CONNECT]}}]}}
hints:
- The request is for `Pod/exec`.
- Its object has no metadata, so `names` finds nothing. The request itself still has a name.
- "Compare `{{ request.name }}` with `db-*` in a precondition, and exclude the group."
moral: "`match` reads the request's object. When that is not the parent, a precondition on the request is the way in."
requests:
- {do: CONNECT Pod/exec payments/db-0, by: bruno, want: denied}
- {do: CONNECT Pod/exec payments/db-replica-1, by: ci/deployer, want: denied}
- {do: CONNECT Pod/exec payments/api-0, by: bruno, want: allowed}
- {do: CONNECT Pod/exec shop/db-0, by: bruno, want: allowed}
- {do: CONNECT Pod/exec payments/db-0, by: dana, groups: [sre], want: allowed}
- {do: CREATE Pod payments/db-1, by: bruno, want: allowed}
- {do: CONNECT Pod/portforward payments/db-0, by: bruno, want: allowed}
solution:
  background: false
  match: {any: [{resources: {kinds: [Pod/exec], namespaces: [payments], operations: [CONNECT]}}]}
  exclude: {any: [{subjects: [{kind: Group, name: sre}]}]}
  preconditions: {all: [{key: "{{ request.name }}", operator: Equals, value: "db-*"}]}
cheats:
- {background: false, match: {any: [{resources: {kinds: [Pod/exec], namespaces: [payments], names: ["db-*"]}}]}, exclude: {any: [{subjects: [{kind: Group, name: sre}]}]}}
- {background: false, match: {any: [{resources: {kinds: [Pod/exec], namespaces: [payments]}}]}, exclude: {any: [{subjects: [{kind: Group, name: sre}]}]}}
- failureAction: Audit
  background: false
  match: {any: [{resources: {kinds: [Pod/exec], namespaces: [payments], operations: [CONNECT]}}]}
  exclude: {any: [{subjects: [{kind: Group, name: sre}]}]}
  preconditions: {all: [{key: "{{ request.name }}", operator: Equals, value: "db-*"}]}
