// Package classic is the language of ClusterPolicy and Policy, and of their PolicyException.
package classic

import (
	"slices"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/schema"
	"whymatch/engine/internal/classic/accept"
	"whymatch/engine/internal/classic/autogen"
	"whymatch/engine/internal/classic/exception"
	"whymatch/engine/internal/classic/lint"
	"whymatch/engine/internal/classic/webhook"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// Dialect implements rule.Dialect.
type Dialect struct {
	// CEL is nil in the core module, which then leaves a policy with CEL in it to the larger one.
	CEL rule.CEL
	// PodSecurity is nil there too.
	PodSecurity rule.PodSecurity
}

// compiled is what a policy asks of a cluster.
type compiled struct {
	autogen *autogen.Generation
	demand  *webhook.Demand
	// discovery has the kinds that it was compiled with.
	discovery *kube.Discovery
}

// Speaks implements rule.Dialect.
func (dialect Dialect) Speaks(d *rule.Document) bool {
	if d.Exception != nil {
		return !d.Exception.IsCEL
	}
	return !d.Policy.IsCEL() && (dialect.CEL != nil || !hasCEL(d.Policy)) && (dialect.PodSecurity != nil || !hasPodSecurity(d.Policy))
}

func hasPodSecurity(p *policy.Policy) bool {
	return slices.ContainsFunc(p.Rules, func(written *policy.Rule) bool { return written.Node.Get("validate", "podSecurity").Len() > 0 })
}

func hasCEL(p *policy.Policy) bool {
	return p.MatchConditions().Len() > 0 || slices.ContainsFunc(p.Rules, func(written *policy.Rule) bool {
		return written.Node.Get("celPreconditions").Len() > 0 || written.Node.Get("validate", "cel").Len() > 0
	})
}

// Compile implements rule.Dialect.
func (dialect Dialect) Compile(d *rule.Document, c *cluster.Cluster) []report.Problem {
	if d.Exception != nil {
		if c.IsCLI {
			return schema.Check(d.Root)
		}
		return accept.Exception(d.Root)
	}
	generation := autogen.Generate(d.Policy)
	d.Compiled = &compiled{generation, webhook.NewDemand(d.Policy, generation.Rules, c.Discovery), c.Discovery}
	if c.IsCLI {
		return accept.InCLI(d.Policy, c)
	}
	problems := accept.Policy(d.Policy, c)
	if hasCEL(d.Policy) {
		problems = append(problems, dialect.CEL.Check(d.Policy)...)
	}
	return problems
}

// Lint implements rule.Dialect.
func (Dialect) Lint(d *rule.Document, c *cluster.Cluster) []report.Problem {
	if d.Exception != nil {
		return lint.Exception(d.Exception, c)
	}
	return lint.Policy(d.Policy, c)
}

// Install implements rule.Dialect.
func (dialect Dialect) Install(documents []*rule.Document, settings *cluster.Settings) rule.Installation {
	exceptions := exception.Index{}
	shared := webhook.New(settings)
	var rules []*rule.Rule
	var problems []report.Problem
	for _, d := range documents {
		if d.Exception != nil && !d.Exception.IsCEL {
			exceptions.Add(d)
		}
		own, isOwn := d.Compiled.(*compiled)
		if !isOwn {
			continue
		}
		installed := &installedPolicy{Document: d, compiled: own, webhooks: shared, exceptions: exceptions}
		definitions := own.autogen.Rules
		if d.Refused {
			definitions = d.Policy.Rules // it has no generated rules
		}
		translation := dialect.translate(installed, documents, settings)
		problems = append(problems, translation.Problems...)
		if d.Refused || translation.IsMade() {
			installed.webhooks = webhook.New(settings) // it is explained as if it had been installed alone
		}
		installed.webhooks.Add(own.demand)
		first := len(rules)
		for _, definition := range definitions {
			rules = append(rules, translation.Apply(installed.rule(definition)))
		}
		// Validation runs autogen again, and where that generates nothing it keeps the rules named `autogen-…`.
		for _, written := range d.Policy.Rules {
			if written.Type() == policy.Validate && !slices.Contains(definitions, written) {
				rules[first].Unlisted = append(rules[first].Unlisted, installed.rule(written))
			}
		}
	}
	return rule.Installation{Rules: rules, Hooks: shared.Hooks(), Problems: problems}
}

func (dialect Dialect) translate(p *installedPolicy, all []*rule.Document, settings *cluster.Settings) rule.Translation {
	if p.Refused || dialect.CEL == nil {
		return rule.Translation{}
	}
	return dialect.CEL.Translate(p.Policy, all, p.discovery, settings)
}

// installedPolicy is a policy with what surrounds it in the cluster.
type installedPolicy struct {
	*rule.Document
	*compiled
	webhooks   *webhook.Webhooks
	exceptions exception.Index
}

func (p *installedPolicy) rule(definition *policy.Rule) *rule.Rule {
	return &rule.Rule{Document: p.Document, Definition: definition, Logic: &logic{p, definition}}
}

// logic implements rule.Logic for one rule of a policy.
type logic struct {
	*installedPolicy
	definition *policy.Rule
}
