package lint

import (
	"slices"
	"strings"

	"whymatch/engine/internal/celpolicy/definition"
	"whymatch/engine/internal/celpolicy/expression"
	"whymatch/engine/report"
)

var autogenPath = check{Code: "cel-autogen-path", Run: findAutogenPath}

// These expressions work for Pods and not for their controllers.
func findAutogenPath(p *pass) {
	if !slices.ContainsFunc(p.policy.Rules, func(r *definition.Rule) bool { return r.Template != "" }) {
		return
	}
	for _, read := range p.chains() {
		if len(read.path) < 3 || read.path[0] != "object" && read.path[0] != "oldObject" {
			continue
		}
		span := read.in.Extent(read.parts[2])
		isRewritten := strings.Contains(read.in.Text[span.From:span.To], read.upTo(1))
		switch {
		case isRewritten && p.policy.Host != expression.Mutating && read.path[1] == "metadata" && read.path[2] == "name" && read.safeFrom > 2:
			p.Warn(read.in.Range(span), "For Deployments and other controllers, autogen makes this read the name of the Pod template, which has none, so the %s fails for them. Write `request.name`.", p.noun()).
				Fix("Write", "request.name", read.in.Replace(span, "request.name"))
		case !isRewritten && read.path[1] == "spec":
			span = expression.Span{From: span.From, To: read.in.Extent(read.parts[1]).To}
			p.Warn(read.in.Range(span), "Autogen rewrites only the exact text `%s`, so for a Deployment this reads the Deployment's own spec and not its Pod template's.", read.upTo(1)).
				Fix("Write", read.upTo(1), read.respell(span))
		}
	}
}

// respell writes `object.spec`, and keeps the chain optional if it was.
func (r chain) respell(span expression.Span) []report.Edit {
	if r.safeFrom == 1 && r.in.Text[span.To] == '.' && r.in.Text[span.To+1] != '?' {
		return r.in.Replace(expression.Span{From: span.From, To: span.To + 1}, r.upTo(1)+".?")
	}
	return r.in.Replace(span, r.upTo(1))
}
