package celpolicy

import (
	"slices"
	"time"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/celpolicy/definition"
	"whymatch/engine/internal/celpolicy/expression"
	"whymatch/engine/internal/celpolicy/judge"
	"whymatch/engine/internal/celpolicy/lint"
	"whymatch/engine/internal/celpolicy/webhook"
	"whymatch/engine/internal/classic/exception"
	"whymatch/engine/internal/extension"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/internal/input/request"
	"whymatch/engine/internal/rule/delivery"
	"whymatch/engine/internal/trail"
	"whymatch/engine/report"
)

// installation is what a policy text's CEL makes of a cluster.
type installation struct {
	webhooks *webhook.Set
	policies map[extension.Policy]judge.Installed
	// conditions holds the compiled lists of ClusterPolicies and of the settings.
	conditions map[listUse][]definition.Condition
}

type listUse struct {
	list *yamlnode.Node
	host expression.Host
}

// Install implements extension.CEL.
func (Extension) Install(documents []extension.Document, settings *cluster.Settings) (extension.Installation, []report.Problem) {
	var accepted []*definition.Policy
	var written []*policy.Policy
	var exceptions []definition.Exception
	for _, d := range documents {
		if p, isCEL := d.CEL.(prepared); isCEL && !d.Refused {
			accepted = append(accepted, p.Policy)
		}
		if d.Policy != nil {
			written = append(written, d.Policy)
		} else if d.Exception != nil && d.Exception.IsCEL {
			exceptions = append(exceptions, definition.Exception{Exception: d.Exception, Refused: d.Refused})
		}
	}
	in := &installation{
		webhooks: webhook.Install(accepted, settings), policies: map[extension.Policy]judge.Installed{}, conditions: map[listUse][]definition.Condition{},
	}
	for _, d := range documents {
		if p, isCEL := d.CEL.(prepared); isCEL {
			in.policies[p] = judge.Installed{Policy: p.Policy, Exceptions: naming(p.Policy, exceptions), Webhooks: in.webhooksOf(p.Policy, d.Refused, settings)}
		}
	}
	var problems []report.Problem
	for _, e := range exceptions {
		problems = append(problems, lint.Exception(e, written)...)
	}
	for _, condition := range in.atAPIServer(settings.MatchConditions) {
		problems = append(problems, asWarnings(condition.Problems("the API server will not take Kyverno's webhooks"))...)
	}
	return in, problems
}

// A refused policy is explained as if it had been installed alone.
func (in *installation) webhooksOf(p *definition.Policy, refused bool, settings *cluster.Settings) *webhook.Set {
	if refused {
		return webhook.Install([]*definition.Policy{p}, settings)
	}
	return in.webhooks
}

func naming(p *definition.Policy, exceptions []definition.Exception) (found []definition.Exception) {
	for _, e := range exceptions {
		if e.Reference(p) != nil {
			found = append(found, e)
		}
	}
	return found
}

func (in *installation) compiled(use listUse, compile func() []definition.Condition) []definition.Condition {
	if _, known := in.conditions[use]; !known {
		in.conditions[use] = compile()
	}
	return in.conditions[use]
}

func (in *installation) atAPIServer(list *yamlnode.Node) []definition.Condition {
	return in.compiled(listUse{list, expression.APIServer}, func() []definition.Condition { return definition.Conditions(list, &expression.Scope{}) })
}

func (in *installation) Hooks() []*delivery.Hook { return in.webhooks.Hooks() }

func (in *installation) Begin(now time.Time) extension.Evaluation {
	e := &evaluation{installation: in}
	e.session = judge.NewSession(now, e.add)
	return e
}

type evaluation struct {
	*installation
	session  *judge.Session
	problems []report.Problem
}

// add keeps one problem for an expression, however many requests run into its limit.
func (e *evaluation) add(problem report.Problem) {
	if !slices.ContainsFunc(e.problems, func(known report.Problem) bool { return known.Range == problem.Range }) {
		e.problems = append(e.problems, problem)
	}
}

func (e *evaluation) SeekChanges() { e.session.SeeksChanges = true }

func (e *evaluation) Problems() []report.Problem { return e.problems }

func (e *evaluation) Judge(p extension.Policy, r *request.Request, route *delivery.Route, gate exception.Gate, t *trail.Trail) {
	e.session.Judge(t, e.policies[p], r, route, gate)
}

func (e *evaluation) WebhookConditions(hook *delivery.Hook, r *request.Request) report.Step {
	return e.session.WebhookConditions(hook.MatchConditions, e.atAPIServer(hook.MatchConditions), hook.FailurePolicy, r)
}

func (e *evaluation) EngineConditions(p *policy.Policy, r *request.Request) report.Step {
	list := p.MatchConditions()
	conditions := e.compiled(listUse{list, expression.WebhookCheck}, func() []definition.Condition { return definition.WebhookConditions(p) })
	return e.session.Recheck(list, conditions, r)
}

func (e *evaluation) Preconditions(rule *policy.Rule, r *request.Request) report.Step {
	// Autogen shares a list that it does not change, and may change the variables all the same.
	conditions := e.compiled(listUse{rule.Node, expression.Rule}, func() []definition.Condition { return definition.Preconditions(rule) })
	return e.session.Preconditions(rule.Node.Get("celPreconditions"), conditions, definition.HasParams(rule), r)
}
