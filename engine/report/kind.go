package report

// StepKind names a check.
type StepKind string

// Groups.
const (
	StepAny     StepKind = "any"
	StepAll     StepKind = "all"
	StepMatch   StepKind = "match"
	StepEntry   StepKind = "entry"
	StepInstall StepKind = "install"
	StepRefusal StepKind = "refusal"
)

// Selection, in both policy languages. Most have the name of the field that they check.
const (
	StepPolicyNamespace   StepKind = "policy-namespace"
	StepKinds             StepKind = "kinds"
	StepOperations        StepKind = "operations"
	StepNames             StepKind = "names"
	StepNamespaces        StepKind = "namespaces"
	StepAnnotations       StepKind = "annotations"
	StepAnnotation        StepKind = "annotation"
	StepSelector          StepKind = "selector"
	StepObjectSelector    StepKind = "objectSelector"
	StepNamespaceSelector StepKind = "namespaceSelector"
	StepLabel             StepKind = "label"
	StepSubjects          StepKind = "subjects"
	StepRoles             StepKind = "roles"
	StepClusterRoles      StepKind = "clusterRoles"
	StepScope             StepKind = "scope"
	StepMode              StepKind = "mode"
	StepAutogen           StepKind = "autogen"
)

// Delivery.
const (
	StepWebhook           StepKind = "webhook"
	StepWebhookRules      StepKind = "webhook-rules"
	StepWebhookNamespaces StepKind = "webhook-namespaceSelector"
	StepWebhookObjects    StepKind = "webhook-objectSelector"
	StepAdmission         StepKind = "admission"
	StepScan              StepKind = "scan"
	StepFilters           StepKind = "filters"
	StepFilter            StepKind = "filter"
	StepHandler           StepKind = "handler"
	StepSetting           StepKind = "setting"
)

// Conditions and their variables.
const (
	StepPreconditions StepKind = "preconditions"
	StepConditions    StepKind = "conditions"
	StepCondition     StepKind = "condition"
	StepVariable      StepKind = "variable"
	StepContext       StepKind = "context"
)

// CEL conditions, and the parts of their expressions.
const (
	StepCELConditions StepKind = "cel-conditions"
	StepCELCondition  StepKind = "cel-condition"
	StepTemplates     StepKind = "templates"
	StepImages        StepKind = "images"
	StepExpression    StepKind = "expression"
	StepAnd           StepKind = "and"
	StepOr            StepKind = "or"
	StepNot           StepKind = "not"
	StepChoice        StepKind = "choice"
	StepBind          StepKind = "bind"
	StepEach          StepKind = "each"
	StepComparison    StepKind = "comparison"
	StepHas           StepKind = "has"
	StepKey           StepKind = "key"
	StepOutside       StepKind = "outside"
	StepFailure       StepKind = "failure"
)

// Exceptions.
const (
	StepExceptions       StepKind = "exceptions"
	StepException        StepKind = "exception"
	StepExceptionIgnored StepKind = "exception-ignored" // it would count, if the installation read it
	StepRuleNames        StepKind = "ruleNames"
	StepPodSecurity      StepKind = "podSecurity"
)

// Bodies.
const (
	StepApplyRules  StepKind = "applyRules"
	StepNotRun      StepKind = "body-not-run" // whymatch does not run this kind of body
	StepNoResult    StepKind = "no-result"    // the body has nothing to judge
	StepPattern     StepKind = "pattern"
	StepAnyPattern  StepKind = "anyPattern"
	StepField       StepKind = "field"
	StepAnchor      StepKind = "anchor"
	StepItem        StepKind = "item" // of a list, in a pattern or a loop
	StepDeny        StepKind = "deny"
	StepForEach     StepKind = "foreach"
	StepOldObject   StepKind = "old-object" // whether the violation was there before an UPDATE
	StepPatch       StepKind = "patch"
	StepChange      StepKind = "change"
	StepValidations StepKind = "validations"
	StepValidation  StepKind = "validation"
	StepParams      StepKind = "params"
	StepBinding     StepKind = "binding"
	StepMutation    StepKind = "mutation"
	StepControl     StepKind = "control" // of the Pod Security Standards
	StepImage       StepKind = "image"
	StepGenerate    StepKind = "generate"
	StepSource      StepKind = "source"  // what a generate rule clones
	StepTarget      StepKind = "target"  // an existing object that a rule changes
	StepLookup      StepKind = "lookup"  // of objects in the cluster text
	StepOmitted     StepKind = "omitted" // stands for the rest of a long list of checks
)
