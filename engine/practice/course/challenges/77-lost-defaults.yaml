title: Where did the defaults go?
topic: helm-filters
level: medium
goal: These Helm values were meant to hide two things from every policy, on top of the defaults. One is Secrets whose name starts with `sh.helm.release.`, and the other is all that the ServiceAccount `restorer` of `backup` sends. They hide too much, and have lost the defaults. Repair them under Cluster.
common: {match: {any: [{resources: {kinds: [Secret, ConfigMap]}}]}}
start:
  cluster: |
    config:
      resourceFilters:
      - '[Secret,*,sh.helm.release.*]'
      excludeGroups:
      - system:serviceaccounts:backup
hints:
- Helm replaces a list. Both of these have a default.
- "`resourceFiltersInclude` adds to the filters."
- One account is a user, `system:serviceaccount:backup:restorer`. It belongs in `excludeUsernames`.
moral: Before you set a list in Helm values, look at its default. Prefer the value that adds to it.
requests:
- {do: CREATE ConfigMap kube-public/cluster-info, want: allowed}
- {do: CREATE Secret shop/sh.helm.release.v1.web.v3, want: allowed}
- {do: CREATE Secret shop/token, want: denied}
- {do: CREATE ConfigMap billing/rates, by: backup/restorer, want: allowed}
- {do: CREATE ConfigMap billing/rates, by: backup/tester, want: denied}
- {do: CREATE ConfigMap shop/node-facts, by: "system:node:worker-1", groups: ["system:nodes"], want: allowed}
- {do: CREATE ConfigMap shop/sh.helm.release.notes, want: denied}
- {do: CREATE Secret billing/sh.helm.release.v1.api.v1, by: ci/deployer, want: allowed}
- {do: CREATE ConfigMap kube-node-lease/settings, want: allowed}
solution:
  cluster: |
    config:
      resourceFiltersInclude:
      - '[Secret,*,sh.helm.release.*]'
      excludeUsernames:
      - system:serviceaccount:backup:restorer
cheats:
- cluster: |
    config:
      resourceFiltersInclude: ['[Secret,*,sh.helm.release.*]']
      excludeGroups: ["system:nodes", "system:serviceaccounts:backup"]
- cluster: |
    config:
      resourceFilters: ['[Secret,*,sh.helm.release.*]', '[*/*,kube-public,*]']
      excludeUsernames: ["system:serviceaccount:backup:restorer"]
- cluster: |
    config:
      resourceFiltersInclude: ['[Secret,*,sh.helm.release.*]']
      excludeUsernames: ["system:serviceaccount:backup:restorer"]
      excludeGroups: []
