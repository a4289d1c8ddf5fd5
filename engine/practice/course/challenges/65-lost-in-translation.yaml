title: Lost in translation
topic: cel
level: medium
goal: "This `ValidatingPolicy` was copied from a `ClusterPolicy`, word for word. It should check each Deployment and CronJob that is created or updated in a namespace whose name starts with `team-`, unless the ServiceAccount `ci/deployer` sends it. It should check nothing else."
start:
  matchConstraints: {resourceRules: [{apiGroups: [apps], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [Deployment, CronJob]}]}
  matchConditions:
  - {name: teams, expression: "request.namespace == 'team-*'"}
  - {name: not-the-deployer, expression: "request.userInfo.username != 'ci/deployer'"}
hints:
- "`resources` takes plurals in lower case, and a CronJob is in the group `batch`."
- "`==` has no wildcards. Use `startsWith`."
- A ServiceAccount's username is `system:serviceaccount:NAMESPACE:NAME`.
moral: A CEL policy speaks the API server's language, with groups, plurals and whole usernames. A wrong word installs, and selects nothing.
requests:
- {do: CREATE Deployment team-a/web, want: applies}
- {do: UPDATE CronJob team-search/reindex, want: applies}
- {do: CREATE CronJob team-a/report, by: team-a/deployer, want: applies}
- {do: UPDATE Deployment team-b/api, by: ci/tester, want: applies}
- {do: CREATE Deployment team-a/web, by: ci/deployer, want: spared}
- {do: CREATE Deployment old-team-a/web, want: spared}
- {do: CREATE StatefulSet team-a/db, want: spared}
- {do: CREATE Job team-a/import, want: spared}
- {do: DELETE Deployment team-a/web, want: spared}
solution:
  matchConstraints: &workloads
    resourceRules:
    - {apiGroups: [apps], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [deployments]}
    - {apiGroups: [batch], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [cronjobs]}
  matchConditions:
  - &teams {name: teams, expression: "request.namespace.startsWith('team-')"}
  - &others {name: not-the-deployer, expression: "request.userInfo.username != 'system:serviceaccount:ci:deployer'"}
cheats:
- matchConstraints: {resourceRules: [{apiGroups: [apps], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [deployments, cronjobs]}]}
  matchConditions: [*teams, *others]
- matchConstraints: *workloads
  matchConditions: [{name: teams, expression: "request.namespace.matches('team-.*')"}, *others]
- matchConstraints: *workloads
  matchConditions: [*teams, {name: not-the-deployer, expression: "!request.userInfo.username.endsWith(':deployer')"}]
