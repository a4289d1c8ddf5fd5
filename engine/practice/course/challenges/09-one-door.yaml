title: One robot, one namespace
topic: place-or-person
level: medium
goal: Check every Deployment that is created or updated, except when the ServiceAccount `migrator` of `platform` writes to the namespace `legacy`. Leave other kinds alone.
start: {background: false, match: {any: [{resources: {kinds: [Deployment]}}]}, exclude: {any: [{resources: {namespaces: [platform, legacy]}}]}}
hints: [Where the account lives belongs in a subject. Where it writes belongs in `resources`., Put `subjects` and `resources` in the same entry.]
moral: An identity on its own is spared everywhere. Tie it to a place in the same entry.
requests:
- {do: CREATE Deployment legacy/erp, by: bruno, want: applies}
- {do: CREATE Deployment legacy/erp, by: platform/migrator, want: spared}
- {do: CREATE Deployment shop/web, by: platform/migrator, want: applies}
- {do: CREATE Deployment legacy/erp, by: legacy/migrator, want: applies}
- {do: CREATE Deployment legacy/erp, by: platform/backup, want: applies}
- {do: UPDATE Deployment platform/tools, by: bruno, want: applies}
- {do: UPDATE Deployment legacy/crm, by: platform/migrator, want: spared}
- {do: CREATE Service shop/web, by: bruno, want: spared}
solution: {background: false, match: {any: [{resources: {kinds: [Deployment]}}]}, exclude: {any: [{resources: {namespaces: [legacy]}, subjects: [{kind: ServiceAccount, name: migrator, namespace: platform}]}]}}
cheats:
- {background: false, match: {any: [{resources: {kinds: [Deployment]}}]}, exclude: {any: [{subjects: [{kind: ServiceAccount, name: migrator, namespace: platform}]}]}}
- {background: false, match: {any: [{resources: {kinds: [Deployment]}}]}, exclude: {any: [{resources: {namespaces: [legacy]}, subjects: [{kind: Group, name: "system:serviceaccounts:platform"}]}]}}
