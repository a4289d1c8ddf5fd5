# The values of a field, with their help. A key is the end of the field's path.
operation: &operations
  CREATE: A new object. A background scan counts as CREATE too.
  UPDATE: A change to an existing object, by apply, edit or patch.
  DELETE: The removal of an object.
  CONNECT: A connection to a Pod or a Node, such as exec, attach or port-forward.
operations: *operations
subjects.kind:
  User: A user, by the exact username.
  Group: Any member of a group.
  ServiceAccount: A ServiceAccount, by `name` and `namespace`.
matchExpressions.operator:
  In: The label is present, with one of the values.
  NotIn: The label is absent, or has none of the values.
  Exists: The label is present.
  DoesNotExist: The label is absent.
operator:
  Equals: The key equals the value, which may hold wildcards. Numbers, quantities and durations are compared by amount.
  NotEquals: The key does not equal the value, which may hold wildcards.
  AnyIn: At least one item of the key is in the value's list or range.
  AllIn: Every item of the key is in the value's list or range.
  AnyNotIn: At least one item of the key is outside the value's list or range.
  AllNotIn: No item of the key is in the value's list or range.
  GreaterThan: The key is greater, as a number, quantity, duration or version. Against a bare number, `500m` is 500 minutes.
  GreaterThanOrEquals: The key is greater or equal, as a number, quantity, duration or version.
  LessThan: The key is less, as a number, quantity, duration or version. Against a bare number, `500m` is 500 minutes.
  LessThanOrEquals: The key is less or equal, as a number, quantity, duration or version.
  DurationGreaterThan: The key is the longer duration. A bare number is seconds.
  DurationGreaterThanOrEquals: The key is a longer or an equal duration. A bare number is seconds.
  DurationLessThan: The key is the shorter duration. A bare number is seconds.
  DurationLessThanOrEquals: The key is a shorter or an equal duration. A bare number is seconds.
failureAction: &actions
  Enforce: A request that fails is refused.
  Audit: A request that fails is let through, and reported.
action: *actions
validationFailureAction: *actions
validationActions:
  Deny: A request that fails is refused.
  Audit: A violation is reported.
  Warn: The requester gets a warning.
failurePolicy:
  Fail: A failure refuses the request.
  Ignore: A failure lets the request through.
applyRules:
  All: Every rule that applies is run.
  One: Kyverno stops after the first rule that applies.
scope:
  Namespaced: Only objects in a namespace.
  Cluster: Only cluster-scoped objects, Namespaces among them.
  "*": Both.
matchPolicy:
  Equivalent: Other versions of the same resource fit too.
  Exact: Only the groups and versions that are listed fit.
subResource:
  status: The object's status, as a controller writes it.
  scale: What `kubectl scale` and autoscalers change. Its object is a `Scale`.
  exec: A CONNECT to a Pod. Its object is a `PodExecOptions`.
  eviction: What `kubectl drain` creates for a Pod. Its object is an `Eviction`.
  ephemeralcontainers: What `kubectl debug` updates on a Pod.
podSecurity.level:
  baseline: Forbids the known ways to gain privileges.
  restricted: Baseline, and hardening such as running as non-root.
  privileged: In Kubernetes it allows everything. Kyverno runs the checks of `restricted` for it.
controlName:
  HostProcess: Windows host processes. In baseline.
  Host Namespaces: "`hostNetwork`, `hostPID` and `hostIPC`. In baseline."
  Privileged Containers: "`privileged`. In baseline."
  Capabilities: "`capabilities.add`, and in restricted `drop` too."
  HostPath Volumes: Volumes of the type `hostPath`. In baseline.
  Host Ports: "`hostPort`. In baseline."
  AppArmor: The AppArmor profile. In baseline.
  SELinux: "`seLinuxOptions`. In baseline."
  /proc Mount Type: "`procMount`. In baseline."
  Seccomp: "`seccompProfile`. Baseline forbids `Unconfined`, and restricted asks for a profile."
  Sysctls: Unsafe `sysctls`. In baseline.
  Volume Types: The types of `volumes`. In restricted.
  Privilege Escalation: "`allowPrivilegeEscalation`. In restricted."
  Running as Non-root: "`runAsNonRoot`. In restricted."
  Running as Non-root user: "`runAsUser`. In restricted."
patchType:
  ApplyConfiguration: A part of an object, which is merged into it.
  JSONPatch: A list of operations, each at a path.
parameterNotFoundAction:
  Allow: The request is let through unchecked.
  Deny: It counts as a failure, under the policy's `failurePolicy`.
