title: Robots stay at home
topic: variables
level: hard
body: restrict-access
goal: Deny a ServiceAccount that creates a Secret outside its own namespace. Other operations, other kinds and requests from people are not this rule's business.
start:
  background: false
  match: {any: [{resources: {kinds: [Secret], operations: [CREATE]}, subjects: [{kind: Group, name: "system:serviceaccounts"}]}]}
  exclude: {any: [{resources: {namespaces: ["{{ serviceAccountNamespace }}"]}}]}
hints: [Variables are refused in `exclude`., "Compare `{{ request.namespace }}` with `{{ serviceAccountNamespace }}` in a precondition.", The rule should go on when the two differ.]
moral: "`match` picks the candidates, and a precondition compares one part of the request with another."
requests:
- {do: CREATE Secret shop/token, by: ci/deployer, want: denied}
- {do: CREATE Secret ci/token, by: ci/deployer, want: allowed}
- {do: CREATE Secret shop/token, by: shop/web, want: allowed}
- {do: CREATE Secret ci/token, by: shop/web, want: denied}
- {do: CREATE Secret shop/token, by: bruno, want: allowed}
- {do: UPDATE Secret shop/token, by: ci/deployer, want: allowed}
- {do: CREATE ConfigMap shop/settings, by: ci/deployer, want: allowed}
solution:
  background: false
  match: {any: [{resources: {kinds: [Secret], operations: [CREATE]}, subjects: [{kind: Group, name: "system:serviceaccounts"}]}]}
  preconditions: {all: [{key: "{{ request.namespace }}", operator: NotEquals, value: "{{ serviceAccountNamespace }}"}]}
cheats:
- background: false
  match: {any: [{resources: {kinds: [Secret], operations: [CREATE]}, subjects: [{kind: Group, name: "system:serviceaccounts"}]}]}
  exclude: {any: [{resources: {namespaces: [ci]}}]}
- background: false
  match: {any: [{resources: {kinds: [Secret], operations: [CREATE]}}]}
  preconditions: {all: [{key: "{{ request.namespace }}", operator: NotEquals, value: "{{ serviceAccountNamespace }}"}]}
- failureAction: Audit
  background: false
  match: {any: [{resources: {kinds: [Secret], operations: [CREATE]}, subjects: [{kind: Group, name: "system:serviceaccounts"}]}]}
  preconditions: {all: [{key: "{{ request.namespace }}", operator: NotEquals, value: "{{ serviceAccountNamespace }}"}]}
