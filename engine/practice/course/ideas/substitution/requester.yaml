need: "A $core1 that a ServiceAccount creates must have three labels: `app` with the object's name, `from` with the account's namespace, and `by` with the account's name."
point: "`request.name` and `request.namespace` are the object's, and `serviceAccountName` and `serviceAccountNamespace` the requester's. A ServiceAccount's username starts with `system:serviceaccount:`. Without braces, a name is plain text."
forms: [line, decide, denied, choose]
common:
  name: label-origin
  rule: check-labels
  background: false
  match: {any: [{resources: {kinds: [$core1], operations: [CREATE]}, subjects: [{kind: Group, name: "system:serviceaccounts"}]}]}
right: {validate: {failureAction: Enforce, pattern: {metadata: {labels: {app: "{{ request.name }}", from: "{{ serviceAccountNamespace }}", by: "{{ serviceAccountName }}"}}}}}
mistakes:
- policy: {validate: {failureAction: Enforce, pattern: {metadata: {labels: {app: "{{ request.name }}", from: "{{ request.namespace }}", by: "{{ serviceAccountName }}"}}}}}
- policy: {validate: {failureAction: Enforce, pattern: {metadata: {labels: {app: "{{ request.name }}", from: "{{ serviceAccountNamespace }}", by: "{{ request.userInfo.username }}"}}}}}
- policy: {validate: {failureAction: Enforce, pattern: {metadata: {labels: {app: request.name, from: "{{ serviceAccountNamespace }}", by: "{{ serviceAccountName }}"}}}}}
requests:
- {do: CREATE $core1 $ns1/$app1, by: $tools1/$robot1, labels: {app: $app1, from: $tools1, by: $robot1}, want: allowed}
- {do: CREATE $core1 $ns1/$app2, by: $tools1/$robot1, labels: {app: $app2, from: $ns1, by: $robot1}, want: denied}
- {do: CREATE $core1 $ns2/$app1, by: $ns2/$robot2, labels: {app: $app1, from: $ns2, by: $robot2}, want: allowed}
- {do: CREATE $core1 $ns2/$app3, by: $ns2/$robot2, labels: {app: $app3, from: $ns2, by: $robot1}, want: denied}
- {do: CREATE $core1 $ns1/$app4-v2, by: $tools2/$robot3, labels: {app: $app4, from: $tools2, by: $robot3}, want: denied}
