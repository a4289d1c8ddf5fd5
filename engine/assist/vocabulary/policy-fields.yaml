# Help for a field of a policy. A key is the end of the field's path, and the longest that fits is used.
spec.admission: With `false`, no admission request is sent for this policy. Only background scans run it.
spec.background: Whether background scans check existing resources. It must be `false` for a rule that looks at who is asking.
applyRules: With `One`, Kyverno stops after the first rule that applies. The default is `All`.
failurePolicy: What the API server does when Kyverno, or a condition, fails. `Fail`, the default, refuses the request.
validationFailureAction: The deprecated place for `validate.failureAction`.
validationFailureActionOverrides: The deprecated place for `validate.failureActionOverrides`.
webhookConfiguration: Settings of the webhook that sends requests to this policy.
webhookConfiguration.matchConditions: CEL conditions that the API server evaluates. If one is false, the request is never sent to Kyverno.
rules: The rules. Each selects requests by itself, and has one body.
rules.name: The rule's name in reports and exceptions. Autogen adds `autogen-` and `autogen-cronjob-` in front.
match: The requests that are selected. Use `any` or `all`, never both.
exclude: Removes requests from those that `match` selects. An excluded request leaves no record.
match.any: A list of entries, of which one must hold. The fields inside one entry must all hold.
match.all: A list of entries, all of which must hold.
exclude.any: The request is left out if one of these entries holds. The fields inside one entry must all hold.
exclude.all: The request is left out only if all of these entries hold.
resources: Filters on the object and the operation. All the fields must hold; inside a list, one item is enough.
resources.kinds: Kinds, as `Kind`, `Version/Kind` (core group only), `Group/Version/Kind` or `Kind/subresource`. They are singular, and letter case counts.
resources.name: One name, with `*` and `?` as wildcards. Deprecated in favour of `names`.
resources.names: Names of the object, with `*` and `?` as wildcards. In a Pod rule, this turns autogen off.
resources.namespaces: Namespaces of the object, with `*` and `?` as wildcards. A Namespace is compared by its own name.
resources.annotations: Annotations that the object must all have. Keys and values take wildcards. In a Pod rule, this turns autogen off.
resources.operations: Without this, a mutate rule gets CREATE and UPDATE, and a validate rule gets DELETE and CONNECT too.
resources.selector: Selects by the object's labels. On UPDATE it reads the new object. In a Pod rule, this turns autogen off.
namespaceSelector: Selects by the labels of the object's namespace. Every namespace has `kubernetes.io/metadata.name`.
matchLabels: Labels that must all be present, with these values.
matchExpressions: Requirements on labels. They must all hold, and so must `matchLabels`.
matchExpressions.key: The label's name.
matchExpressions.operator: How the label is compared with `values`.
matchExpressions.values: The values for `In` and `NotIn`. Leave it out for `Exists` and `DoesNotExist`.
subjects: Who is asking, as users, groups and ServiceAccounts. One is enough. It needs `spec.background` to be `false`.
subjects.kind: "`User`, `Group` or `ServiceAccount`."
subjects.name: The name of the user, group or ServiceAccount, with `*` and `?` as wildcards.
subjects.namespace: The ServiceAccount's own namespace. It says nothing about the object's.
roles: Roles that the requester is bound to, as `namespace:name`. A role held in one namespace matches requests in every namespace.
clusterRoles: ClusterRoles that the requester is bound to. Beside `subjects` or `roles` in one entry, both must hold.
preconditions: Conditions on a request that `match` and `exclude` have selected. When they are false, Kyverno records `skip`.
conditions: Conditions, written like preconditions, under `any` or `all`.
any: One of these conditions must hold.
all: All of these conditions must hold. They are evaluated in order, so a guard goes first.
key: The left side, usually a variable in quotes. A missing field is an error unless it has a default, as in `|| ''`.
operator: How `key` is compared with `value`.
value: The right side. Wildcards work here.
celPreconditions: CEL conditions for a `validate.cel` rule. They run after preconditions and exceptions, and must all be true.
context: Named values for variables. Each is loaded when it is first used.
context.name: The name under which variables read this entry.
configMap: Reads a ConfigMap, as `NAME.data.KEY`. Give it here in the Cluster drawer.
apiCall: Asks the API server or a service. Give its result here as `Values` in the Cluster drawer.
imageRegistry: Reads an image's metadata from its registry. Give its result here as `Values` in the Cluster drawer.
globalReference: Reads a GlobalContextEntry. Give its result here as `Values` in the Cluster drawer.
variable: A value worked out from the request and from earlier entries.
variable.value: The value, to which `jmesPath` is then applied.
jmesPath: A JMESPath expression that gives the entry's value. It is written without `{{ }}`.
default: The value to use when the entry gives none.
imageExtractors: Where the images of a custom kind are, for the `images` variable.
skipBackgroundRequests: With `true`, the default, requests from Kyverno's own background controller do not run this rule.
validate: A body that accepts or refuses the request. It has no part in whether the rule applies.
mutate: A body that changes the object. With `targets`, it changes other, existing objects.
generate: A body that creates other objects.
verifyImages: A body that checks image signatures and attestations.
failureAction: "`Enforce` refuses a request that fails. `Audit`, the default, only reports it."
failureActionOverrides: Another `failureAction` for some namespaces.
allowExistingViolations: With `true`, the default, an update of an object that already failed is let through.
exceptions: The policies and rules that this exception covers.
policyName: The policy's name, or `namespace/name` for a namespaced Policy.
ruleNames: The rules that are covered, with wildcards. To cover controllers, name the `autogen-` rules too.

matchConstraints: The requests that this policy selects. The rules and both selectors must all hold.
resourceRules: One of these must fit the request.
excludeResourceRules: A request that fits one of these is left out.
apiGroups: API groups. The core group is `""`, and `*` is every group.
apiVersions: API versions, or `*`.
operations: Operations, or `*`.
resourceRules.resources: &plurals Plural names in lower case, as `deployments` or `pods/exec`. `*` leaves out subresources, and `*/*` has them.
excludeResourceRules.resources: *plurals
resourceNames: Exact names of objects. Without it, every name fits.
scope: Limits the rule to `Cluster` or `Namespaced` objects. The default is `*`.
objectSelector: Selects by the object's labels. On UPDATE, either the old or the new object may have them.
matchPolicy: With `Equivalent`, the default, a request through another version of the same resource fits too.
matchConditions: CEL conditions that must all be true. The API server evaluates those that it can, before Kyverno is asked.
expression: A CEL expression, over `object`, `oldObject` and `request`. Test an optional field with `has()` first.
variables: Named CEL expressions, read as `variables.NAME`. Each is evaluated when it is first used.
evaluation: Whether the policy runs on admission, in background scans, or both.
evaluation.admission: With `enabled` set to `false`, no admission request is sent for this policy.
evaluation.background: With `enabled` set to `false`, background scans leave this policy out.
autogen: Which Pod controllers get a rewritten copy of a policy on Pods.
controllers: Plural names of Pod controllers, as `deployments`.
validationActions: What a violation does. Only `Deny` refuses the request.
validations: The policy's body, as CEL expressions that must all be true. It has no part in whether the policy applies.
policyRefs: The policies that this exception covers, each by kind and name.

pattern: What the object must look like. Each field is required, unless an anchor such as `=( )` says otherwise.
anyPattern: A list of patterns, of which the object must fit one.
deny: Fails the request when its `conditions` hold. Without any, it fails every request that the rule applies to.
message: What `kubectl` and the reports print for a violation.
foreach: Loops, each of which runs its body for every `element` of a list.
foreach.list: A JMESPath expression that gives the elements. It is written without `{{ }}`.
elementScope: With `false`, a pattern is held against the whole object, and not against the element.
order: The order of the elements. For a strategic merge the default is `Descending`.
podSecurity: Checks a Pod against the Pod Security Standards. In an exception, it pardons only the controls that it lists.
podSecurity.level: The profile whose controls must be met.
podSecurity.version: The Kubernetes version of the standards. The default is `latest`.
podSecurity.exclude: Controls that are pardoned.
controlName: The control, by its name in the Pod Security Standards.
podSecurity.images: &images The containers that are pardoned, by their images, with wildcards. Without it, only the Pod's own fields are.
exclude.images: *images
restrictedField: The one field that is pardoned, as `spec.containers[*].securityContext.capabilities.add`. It needs `values`.
validate.cel: A body of CEL expressions, as in a ValidatingAdmissionPolicy.
cel.expressions: CEL expressions that must all be true.
messageExpression: A CEL expression that gives the message of a violation. If it fails, `message` is used.
auditAnnotations: Values to record in the audit log, each from a CEL expression.
paramKind: The kind of the objects that expressions read as `params`. Give them here in the Cluster drawer.
paramRef: Which objects are `params`, by `name` or by `selector`. The validations run once for each.
parameterNotFoundAction: What happens when no object is found for `params`.
spec.policyName: The ValidatingAdmissionPolicy that this binding puts into force.
matchResources: Narrows the policy's own `matchConstraints`. A request must fit both.
patchStrategicMerge: A part of an object that is merged into it. Lists such as `containers` are merged by a key.
patchesJson6902: A JSON patch, as one string of YAML. In a path, write `/` in a key as `~1`.
targets: Existing objects that are changed after the request, in place of its own object. Variables read each as `target`.
mutateExistingOnPolicyUpdate: Whether the targets are also changed when the policy is created or updated.
mutations: The policy's body, as changes that are made in order.
patchType: The form in which the change is written.
applyConfiguration: A CEL expression for an `Object{…}` that is merged into the object. It cannot remove a field.
jsonPatch: A CEL expression for a list of `JSONPatch{op, path, value}`.
generate.kind: The kind of the object to create.
generate.namespace: The namespace of the object to create. Leave it out for a cluster-scoped kind.
data: The fields of the object to create, with variables.
clone: One existing object to copy. Give it here in the Cluster drawer.
cloneList: Copies each object of some kinds in one namespace that a selector picks.
synchronize: Whether Kyverno keeps the new object in step with its source, and undoes changes to it.
generateExisting: Whether objects are also generated for the triggers that exist before the policy does.
orphanDownstreamOnPolicyDelete: Whether generated objects stay when the policy is deleted.
imageReferences: The images to verify, with wildcards. A Pod with none that fits gets no result.
skipImageReferences: Images that are not verified, although they fit `imageReferences`.
attestors: Whose signatures are accepted. Only a registry can tell whether an image has one.
attestations: Signed statements that an image must have.
mutateDigest: With `true`, the default, Kyverno adds its digest to each image that it verifies.
verifyDigest: With `true`, the default, an image must have a digest.
verifyImages.required: With `true`, the default, each image that fits must have been verified.
