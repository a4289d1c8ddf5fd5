// Package rule is what both policy languages are compiled to, and what a rule is given when a
// request comes its way.
package rule

import (
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/internal/rule/delivery"
	"whymatch/engine/report"
)

// Dialect is a policy language.
type Dialect interface {
	// Speaks reports whether a document is the dialect's to compile.
	Speaks(d *Document) bool
	// Compile says what a cluster says to the document; an error refuses it. What it leaves in
	// Compiled is kept while the document's text and the cluster's kinds stay the same.
	Compile(d *Document, c *cluster.Cluster) []report.Problem
	// Lint returns advice, for a refused document too.
	Lint(d *Document, c *cluster.Cluster) []report.Problem
	// Install takes the whole text at once, because policies share webhooks.
	Install(documents []*Document, settings *cluster.Settings) Installation
}

// Installation is what one dialect's documents make of a cluster.
type Installation struct {
	Rules []*Rule
	Hooks []*delivery.Hook
	// Problems are advice.
	Problems []report.Problem
}

// Rule is what gets a result: a written rule, a rule that autogen has generated, or a policy of a CEL kind.
type Rule struct {
	*Document
	// Definition is the rule as it is written or generated. For a CEL kind its node is the
	// policy's spec, and it has no name, no match and no exclude.
	Definition *policy.Rule
	Logic
	// Unlisted are rules of the same policy that have no result, and that Kyverno may run all the same.
	// The policy's first rule holds them.
	Unlisted []*Rule

	// Index and Info are its place in a report. They are set once every dialect has its rules.
	Index int
	Info  report.RuleInfo
}

// Logic is the part of a rule that only its dialect understands.
type Logic interface {
	// Select records the stages between a request and the rule's body, in the order of their
	// precedence. It is given the findings of the policy's earlier rules. The body is to be run
	// if no stage stops the request.
	Select(s *State, earlier []Finding, stages *Stages) Body
	// Stakes says what each way in which the rule can end does to the request.
	Stakes(s *State) Stakes
	// Warning words one of the rule's findings as kubectl prints it.
	Warning(f Finding) string
	// Denial words the answer of the rule's webhook, from all the violations and errors that it has found.
	Denial(s *State, findings []Finding) string
}

// Written returns the written rule that a generated one comes from, or else the rule's own definition.
func (r *Rule) Written() *policy.Rule {
	if r.Definition.Origin != nil {
		return r.Definition.Origin
	}
	return r.Definition
}
