// Package celpolicy is the language of Kyverno's CEL policy kinds and of Kubernetes' own, and runs
// the CEL in a ClusterPolicy. It is large, so only package full links it.
package celpolicy

import (
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/schema"
	"whymatch/engine/internal/celpolicy/definition"
	"whymatch/engine/internal/celpolicy/judge"
	"whymatch/engine/internal/celpolicy/lint"
	"whymatch/engine/internal/celpolicy/native"
	"whymatch/engine/internal/celpolicy/webhook"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// Dialect implements rule.CEL, for one engine.
type Dialect struct {
	// conditions holds the compiled lists of ClusterPolicies and of the settings, until the next Install.
	conditions map[listUse][]definition.Condition
}

// Speaks implements rule.Dialect.
func (*Dialect) Speaks(d *rule.Document) bool {
	if d.Exception != nil {
		return d.Exception.IsCEL
	}
	return d.Policy.IsCEL()
}

// Compile implements rule.Dialect. Kyverno is not shown a document that its schema refuses.
func (*Dialect) Compile(d *rule.Document, c *cluster.Cluster) []report.Problem {
	if c.IsCLI {
		return compileInCLI(d)
	}
	var problems, refusals []report.Problem
	switch {
	case d.Exception != nil:
		problems = schema.Check(d.Root)
		refusals = definition.Exception{Exception: d.Exception}.Refusals()
	case policy.IsNative(d.Policy.Kind):
		d.Compiled, refusals = native.Compile(d.Policy)
	default:
		problems = schema.Check(d.Policy.Node)
		d.Compiled, refusals = definition.Read(d.Policy)
	}
	if report.HasError(problems) {
		return problems
	}
	return append(problems, refusals...)
}

// Lint implements rule.Dialect.
func (*Dialect) Lint(d *rule.Document, c *cluster.Cluster) []report.Problem {
	if p, isPolicy := d.Compiled.(*definition.Policy); isPolicy {
		return lint.Policy(p, c.Discovery)
	}
	if d.Policy != nil && policy.IsNative(d.Policy.Kind) {
		return lint.Native(d.Policy, native.Constraints(d.Policy), c.Discovery)
	}
	return nil
}

// Install implements rule.Dialect.
func (dialect *Dialect) Install(documents []*rule.Document, settings *cluster.Settings) rule.Installation {
	dialect.conditions = map[listUse][]definition.Condition{}
	var written []*policy.Policy
	var exceptions []definition.Exception
	for _, d := range documents {
		if d.Policy != nil {
			written = append(written, d.Policy)
		} else if d.Exception != nil && d.Exception.IsCEL {
			exceptions = append(exceptions, definition.Exception{Exception: d.Exception, Refused: d.Refused})
		}
	}
	in := installKyvernos(documents, exceptions, settings)
	ofKubernetes := native.Install(documents)
	in.Rules = append(in.Rules, ofKubernetes.Rules...)
	in.Problems = append(in.Problems, ofKubernetes.Problems...)
	for _, e := range exceptions {
		in.Problems = append(in.Problems, lint.Exception(e, written)...)
	}
	for _, condition := range dialect.atAPIServer(settings.MatchConditions) {
		in.Problems = append(in.Problems, asWarnings(condition.Problems("the API server will not take Kyverno's webhooks"))...)
	}
	return in
}

// installKyvernos explains a policy that is in no webhook as if it had been installed alone.
func installKyvernos(documents []*rule.Document, exceptions []definition.Exception, settings *cluster.Settings) (in rule.Installation) {
	var inWebhooks []*definition.Policy
	var sharing []*judge.Installed
	for _, d := range documents {
		p, isOwn := d.Compiled.(*definition.Policy)
		if !isOwn {
			continue
		}
		var translation rule.Translation
		if !d.Refused {
			translation = native.FromCELPolicy(p, exceptions, settings)
		}
		installed := &judge.Installed{Policy: p, Exceptions: naming(p, exceptions)}
		if d.Refused || translation.IsMade() {
			installed.Webhooks = webhook.Install([]*definition.Policy{p}, settings)
		} else {
			inWebhooks = append(inWebhooks, p)
			sharing = append(sharing, installed)
		}
		in.Rules = append(in.Rules, translation.Apply(&rule.Rule{Document: d, Definition: p.AsRule(p.Type()), Logic: installed}))
		in.Problems = append(in.Problems, translation.Problems...)
	}
	shared := webhook.Install(inWebhooks, settings)
	for _, installed := range sharing {
		installed.Webhooks = shared
	}
	in.Hooks = shared.Hooks()
	return in
}

// Translate implements rule.Translator.
func (*Dialect) Translate(p *policy.Policy, all []*rule.Document, discovery *kube.Discovery, settings *cluster.Settings) rule.Translation {
	return native.FromClusterPolicy(p, all, discovery, settings)
}

func naming(p *definition.Policy, exceptions []definition.Exception) (found []definition.Exception) {
	for _, e := range exceptions {
		if e.Reference(p) != nil {
			found = append(found, e)
		}
	}
	return found
}
