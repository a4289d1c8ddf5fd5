package lint

import (
	"slices"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/celpolicy/expression"
	"whymatch/engine/report"
)

var absentObject = check{Code: "cel-absent-object", Run: findAbsentObject}

func findAbsentObject(p *pass) {
	if p.SubResources { // each has one operation, whatever is listed
		return
	}
	chains := p.chains()
	for _, name := range []string{"object", "oldObject"} {
		guards := func(read chain) bool {
			return read.upTo(len(read.path)-1) == "request.operation" || read.path[0] == name && read.safeFrom == 1
		}
		first := slices.IndexFunc(chains, func(read chain) bool { return read.path[0] == name })
		if first >= 0 && slices.Contains(p.Operations, expression.AbsentOn[name]) && !slices.ContainsFunc(p.withBefore().chains(), guards) {
			p.reportAbsent(chains[first], expression.AbsentOn[name])
		}
	}
}

func (p *pass) reportAbsent(read chain, operation string) {
	name := read.path[0]
	other := map[string]string{"object": "oldObject", "oldObject": "object"}[name]
	at := read.in.Extent(read.parts[0])
	// A deletion gets no report. Kyverno: HandleValidationAudit in pkg/webhooks/resource/validation/validation.go.
	if operation == kube.Delete && p.OnlyAudits && p.WithoutDelete != nil {
		p.Advise(read.in.Range(at), "With no `operations` the rule also gets DELETE, which has no `object`, so this fails on each. Under `Audit` that is only a false Event, and under `Enforce` it would block every deletion.").
			Fix("Limit", "the rule to CREATE and UPDATE", p.WithoutDelete)
		return
	}
	if p.IsBody && len(p.Operations) > 1 {
		problem := p.Warn(read.in.Range(at), "A %s has no `%s`, so this ends in an error on every %s that is selected. Select only the other `operations`, or test `request.operation` first.", operation, name, operation)
		if operation == kube.Delete {
			problem.Fix("Limit", "the rule to CREATE and UPDATE", p.WithoutDelete)
		}
		return
	}
	problem := p.Warn(read.in.Range(at), "A %s has no `%s`, so this %s fails on every %s that is selected. Read `%s` there, or test `request.operation` first.", operation, name, p.noun(), operation, other)
	if len(p.Operations) == 1 {
		problem.Fix("Read", report.Code(other), read.in.Replace(at, other))
		return
	}
	whole := read.in.Extent(read.in.Root())
	guarded := func(guard string) []report.Edit {
		return read.in.Replace(whole, guard+" ("+read.in.Text[whole.From:whole.To]+")")
	}
	problem.Fix("Skip", "every "+operation, guarded("request.operation != '"+operation+"' &&"))
	problem.Fix("Select", "every "+operation, guarded("request.operation == '"+operation+"' ||"))
}
