title: Do not delete
topic: operations
level: easy
body: restrict-access
goal: Nobody may delete a Secret in `vault`. Everything else must stay possible, including creating and updating them.
start: {match: {any: [{resources: {kinds: [Secret], namespaces: [vault]}}]}}
hints: [A validate rule with no `operations` gets all of them., "`operations` goes beside `kinds`, in capitals."]
moral: A bare `deny` refuses whatever is selected, so the selection is the whole policy.
requests:
- {do: UPDATE Secret vault/root-key, want: allowed}
- {do: DELETE Secret vault/root-key, want: denied}
- {do: DELETE Secret vault/signing-key, by: ci/deployer, want: denied}
- {do: CREATE Secret vault/new-key, want: allowed}
- {do: DELETE Secret shop/token, want: allowed}
- {do: DELETE ConfigMap vault/settings, want: allowed}
solution: {match: {any: [{resources: {kinds: [Secret], namespaces: [vault], operations: [DELETE]}}]}}
cheats:
- {match: {any: [{resources: {kinds: [Secret], operations: [DELETE]}}]}}
- {match: {any: [{resources: {kinds: [Secret], namespaces: [vault]}}]}, exclude: {any: [{resources: {operations: [UPDATE]}}]}}
- {failureAction: Audit, match: {any: [{resources: {kinds: [Secret], namespaces: [vault], operations: [DELETE]}}]}}
