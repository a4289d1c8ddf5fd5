title: A lock that comes off
topic: selectors
level: hard
body: restrict-access
goal: "A ConfigMap labelled `locked: \"true\"` may not be updated or deleted, and that includes removing the label. Everything else is allowed, such as creating one, or locking one that was open."
start: {match: {any: [{resources: {kinds: [ConfigMap], operations: [UPDATE, DELETE], selector: {matchLabels: {locked: "true"}}}}]}}
hints:
- On an update, a selector reads the new object.
- What matters is the label that the object had before. That is in `request.oldObject`.
- "Drop the selector, and test `{{ request.oldObject.metadata.labels.locked || '' }}` in a precondition."
moral: A selector asks what an object is becoming. To protect what it is now, read `request.oldObject`.
requests:
- {do: UPDATE ConfigMap shop/settings, labels: {app: web}, oldLabels: {app: web, locked: "true"}, want: denied}
- {do: UPDATE ConfigMap shop/rates, labels: {locked: "true"}, oldLabels: {locked: "true"}, want: denied}
- {do: DELETE ConfigMap billing/rates, labels: {locked: "true"}, want: denied}
- {do: UPDATE ConfigMap shop/flags, labels: {app: web, locked: "true"}, oldLabels: {app: web}, want: allowed}
- {do: CREATE ConfigMap shop/limits, labels: {locked: "true"}, want: allowed}
- {do: DELETE ConfigMap shop/scratch, want: allowed}
- {do: DELETE Secret shop/token, labels: {locked: "true"}, want: allowed}
solution:
  match: {any: [{resources: {kinds: [ConfigMap], operations: [UPDATE, DELETE]}}]}
  preconditions: {all: [{key: "{{ request.oldObject.metadata.labels.locked || '' }}", operator: Equals, value: "true"}]}
cheats:
- {match: {any: [{resources: {kinds: [ConfigMap], operations: [UPDATE, DELETE]}}]}}
- match: {any: [{resources: {kinds: [ConfigMap], operations: [UPDATE, DELETE]}}]}
  preconditions: {all: [{key: "{{ request.object.metadata.labels.locked || '' }}", operator: Equals, value: "true"}]}
- failureAction: Audit
  match: {any: [{resources: {kinds: [ConfigMap], operations: [UPDATE, DELETE]}}]}
  preconditions: {all: [{key: "{{ request.oldObject.metadata.labels.locked || '' }}", operator: Equals, value: "true"}]}
