title: Missing from the reports
topic: background
level: medium
goal: Ingresses outside `sandbox` should be checked when they are created or updated, and those that already exist should appear in reports. The rule should select nothing else, not even a deletion.
start: {background: false, match: {any: [{resources: {kinds: [Ingress], operations: [UPDATE]}}]}, exclude: {any: [{resources: {namespaces: [sandbox]}}]}}
hints: [Two things keep the scan away. One is a switch., A scan counts as a `CREATE`.]
moral: A scan needs `background` on, and a match that a CREATE would satisfy.
requests:
- {do: SCAN Ingress shop/web, want: applies}
- {do: CREATE Ingress billing/api, want: applies}
- {do: UPDATE Ingress shop/web, want: applies}
- {do: SCAN Ingress sandbox/web, want: spared}
- {do: SCAN Service shop/web, want: spared}
- {do: UPDATE Ingress sandbox/api, want: spared}
- {do: DELETE Ingress shop/web, want: spared}
solution: {background: true, match: {any: [{resources: {kinds: [Ingress], operations: [CREATE, UPDATE]}}]}, exclude: {any: [{resources: {namespaces: [sandbox]}}]}}
cheats:
- {background: true, match: {any: [{resources: {kinds: [Ingress], operations: [UPDATE]}}]}, exclude: {any: [{resources: {namespaces: [sandbox]}}]}}
- {background: true, match: {any: [{resources: {kinds: [Ingress], operations: [CREATE]}}]}, exclude: {any: [{resources: {namespaces: [sandbox]}}]}}
