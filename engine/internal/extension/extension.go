// Package extension is the boundary between the core engine and what only the full module links.
package extension

import (
	"time"

	"whymatch/engine/internal/classic/exception"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/internal/input/request"
	"whymatch/engine/internal/rule/delivery"
	"whymatch/engine/internal/trail"
	"whymatch/engine/report"
)

// The kinds of step that only CEL has, and that flips can turn around.
const (
	StepCondition = "cel-condition"
	StepScope     = "scope"
)

// Set is what an engine has beyond the core. Either part can be nil.
type Set struct {
	CEL        CEL
	DecodeX509 func(pem string) (map[string]any, error)
}

// CEL is everything that needs the Common Expression Language. What it returns for a document is
// kept while the document and the cluster's kinds stay the same, so it holds nodes and not ranges.
type CEL interface {
	// Prepare compiles a policy of a CEL kind. An error among the problems refuses it. Its schema
	// is checked by the caller.
	Prepare(p *policy.Policy) (Policy, []report.Problem)
	// Check does the same for the CEL in a ClusterPolicy or a Policy, and adds advice on it.
	Check(p *policy.Policy) []report.Problem
	// CheckException does the same for a PolicyException of the CEL group.
	CheckException(e *policy.Exception) []report.Problem
	// Install takes the whole text at once, because policies of a CEL kind share webhooks. The
	// problems are advice.
	Install(documents []Document, settings *cluster.Settings) (Installation, []report.Problem)
}

// Policy is a compiled policy of a CEL kind.
type Policy interface {
	Type() policy.RuleType
	// Lint returns advice. It is called for a refused policy too.
	Lint(c *cluster.Cluster) []report.Problem
}

// Document is one document of the policy text.
type Document struct {
	// At most one of Policy and Exception is set.
	Policy    *policy.Policy
	Exception *policy.Exception
	// CEL is set for a policy of a CEL kind.
	CEL     Policy
	Refused bool
}

// Installation is what the CEL in a text makes of a cluster.
type Installation interface {
	// Hooks returns the webhooks of the policies of a CEL kind.
	Hooks() []*delivery.Hook
	// Begin starts one evaluation.
	Begin(now time.Time) Evaluation
}

// Evaluation runs expressions for one scenario.
type Evaluation interface {
	// Judge records every stage after install, and the delivery.
	Judge(p Policy, r *request.Request, route *delivery.Route, gate exception.Gate, t *trail.Trail)
	// WebhookConditions is a delivery.Conditions.
	WebhookConditions(hook *delivery.Hook, r *request.Request) report.Step
	// EngineConditions is the second run of webhookConfiguration.matchConditions, inside Kyverno.
	// No means that the request is filtered.
	EngineConditions(p *policy.Policy, r *request.Request) report.Step
	// Preconditions runs the celPreconditions of a validate.cel rule.
	Preconditions(rule *policy.Rule, r *request.Request) report.Step
	// SeekChanges makes each condition's step list its Changes from now on.
	SeekChanges()
	// Problems returns the limits that expressions have run into.
	Problems() []report.Problem
}
