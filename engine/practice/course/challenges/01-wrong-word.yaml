title: The rule that never fired
topic: kinds
level: easy
goal: This policy has been installed for a month and has never blocked anything. It should check every Deployment and every StatefulSet that is created or updated, and no other kind. A new one that has no owner must be denied.
start: {match: {any: [{resources: {kinds: [deployments, statefulsets]}}]}}
hints: [Compare `kinds` with the `kind` line of the request., A kind is singular and has capitals.]
moral: A misspelt kind installs with only a warning. After you install a rule, send it one request that should fail.
requests:
- {do: CREATE Deployment shop/web, want: applies denied}
- {do: CREATE StatefulSet billing/db, want: applies}
- {do: UPDATE Deployment search/indexer, want: applies}
- {do: CREATE DaemonSet shop/agent, want: spared}
- {do: CREATE Service shop/web, want: spared}
- {do: UPDATE StatefulSet shop/cache, want: applies}
solution: {match: {any: [{resources: {kinds: [Deployment, StatefulSet]}}]}}
cheats:
- {match: {any: [{resources: {kinds: [Deployment, Statefulset]}}]}}
- {background: false, match: {any: [{resources: {kinds: ["apps/v1/*"]}}]}}
- {failureAction: Audit, match: {any: [{resources: {kinds: [Deployment, StatefulSet]}}]}}
