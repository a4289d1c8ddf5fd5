title: The Secret never arrives
topic: permissions
level: hard
goal: This policy installed without complaint. New Namespaces get the ConfigMap, and never the Secret. Leave the policy and the two sources as they are. Under Cluster, give Kyverno the permissions that it lacks.
common:
  name: starter-kit
  rule: copy-kit
  match: {any: [{resources: {kinds: [Namespace]}}]}
  generate: {namespace: "{{ request.object.metadata.name }}", cloneList: {namespace: platform, kinds: [v1/ConfigMap, v1/Secret]}}
start:
  cluster: |
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: kyverno:copy-secrets
      labels:
        rbac.kyverno.io/aggregate-to-admission-controller: "true"
    rules:
    - {apiGroups: [v1], resources: [secrets], verbs: [create]}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: proxy, namespace: platform}, data: {port: "3128"}}
    ---
    {apiVersion: v1, kind: Secret, metadata: {name: proxy-login, namespace: platform}, type: Opaque}
hints:
- The role has three faults. Which controller does the copying?
- "`v1` is a version. The group of Secrets is `\"\"`."
- A `cloneList` must `list` its sources and `get` each object before it can `create` a copy.
moral: Kyverno checks only the first kind of a `cloneList`, so a policy that installs may still lack permissions. A role with `*` works too, but `get`, `list` and `create` are enough, and even they reach every Secret in the cluster.
requests:
- {do: CREATE Namespace shop, want: pass, makes: {ConfigMap shop/proxy: {}, Secret shop/proxy-login: {}}, must: "The Namespace gets the ConfigMap `proxy` and the Secret `proxy-login`."}
- {do: UPDATE Namespace billing, by: ci/deployer, want: pass, makes: {ConfigMap billing/proxy: {}, Secret billing/proxy-login: {}}, must: "The Namespace gets the ConfigMap `proxy` and the Secret `proxy-login`."}
solution:
  cluster: |
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: kyverno:copy-secrets
      labels:
        rbac.kyverno.io/aggregate-to-background-controller: "true"
    rules:
    - {apiGroups: [""], resources: [secrets], verbs: [get, list, create]}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: proxy, namespace: platform}, data: {port: "3128"}}
    ---
    {apiVersion: v1, kind: Secret, metadata: {name: proxy-login, namespace: platform}, type: Opaque}
cheats:
- cluster: |
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: kyverno:copy-secrets
      labels:
        rbac.kyverno.io/aggregate-to-admission-controller: "true"
    rules:
    - {apiGroups: [""], resources: [secrets], verbs: [get, list, create]}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: proxy, namespace: platform}, data: {port: "3128"}}
    ---
    {apiVersion: v1, kind: Secret, metadata: {name: proxy-login, namespace: platform}, type: Opaque}
- cluster: |
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: kyverno:copy-secrets
      labels:
        rbac.kyverno.io/aggregate-to-background-controller: "true"
    rules:
    - {apiGroups: [""], resources: [secrets], verbs: [get, create]}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: proxy, namespace: platform}, data: {port: "3128"}}
    ---
    {apiVersion: v1, kind: Secret, metadata: {name: proxy-login, namespace: platform}, type: Opaque}
