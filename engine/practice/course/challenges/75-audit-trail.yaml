title: Account for every one
topic: report-sources
level: medium
goal: The auditors want an entry for every Ingress, new or stored. It is `pass` if it has an owner and `fail` if it has none, except in `sandbox`, where it is always `skip`. Nothing may be denied.
common: {match: {any: [{resources: {kinds: [Ingress]}}]}}
start: {background: false, exclude: {any: [{resources: {namespaces: [sandbox]}}]}}
hints:
- Stored objects are reported only by scans, and new violations only if they are let in.
- An `exclude` leaves no entry. A false precondition leaves `skip`.
- "Test `{{ request.object.metadata.namespace }}` with `NotEquals`."
moral: "No entry can mean anything: not matched, excluded, denied, or never scanned. A `skip` shows that somebody decided."
requests:
- {do: SCAN Ingress shop/web, want: reported-fail}
- {do: SCAN Ingress shop/api, labels: {owner: dana}, want: reported-pass}
- {do: SCAN Ingress sandbox/demo, want: reported-skip}
- {do: CREATE Ingress billing/portal, want: allowed reported-fail}
- {do: CREATE Ingress sandbox/trial, labels: {owner: chen}, want: allowed reported-skip}
solution:
  background: true
  failureAction: Audit
  preconditions: {all: [{key: "{{ request.object.metadata.namespace }}", operator: NotEquals, value: sandbox}]}
cheats:
- {failureAction: Audit, exclude: {any: [{resources: {namespaces: [sandbox]}}]}}
- {preconditions: {all: [{key: "{{ request.object.metadata.namespace }}", operator: NotEquals, value: sandbox}]}}
- {background: false, failureAction: Audit, preconditions: {all: [{key: "{{ request.object.metadata.namespace }}", operator: NotEquals, value: sandbox}]}}
