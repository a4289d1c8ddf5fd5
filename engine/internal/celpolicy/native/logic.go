package native

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// installed is a policy with the bindings that name it. It implements rule.Logic.
type installed struct {
	*compiled
	bindings []binding
	// refusedBinding names it too, and would not install. It can be nil.
	refusedBinding *rule.Document
	// source is the switch that has made Kyverno generate the policy, or nil.
	source *yamlnode.Node
}

// Select implements rule.Logic.
func (p *installed) Select(s *rule.State, _ []rule.Finding, stages *rule.Stages) rule.Body {
	v := p.judge(s)
	stages.Require(report.StageMatch, &v.match, report.OutcomeNotMatched)
	stages.Forbid(report.StageExclude, v.exclude, report.OutcomeExcluded)
	var filters *report.Step
	if s.Request.Background {
		filters = s.Route.ScanFilters()
	}
	stages.Deliver(v.sent, filters, s.Request.Background)
	if !s.Request.Background { // nothing is sent anywhere
		stages.List[slices.IndexFunc(stages.List, func(stage report.Stage) bool { return stage.Name == report.StageSent })].Label = "binding"
	}
	if stages.Stopped() || v.telling().conditions == nil {
		stages.Skip(report.StagePreconditions, len(p.conditions) > 0)
	} else {
		stages.Require(report.StagePreconditions, v.telling().conditions, report.OutcomeSkipped)
	}
	stages.Label("matchConditions")
	if s.Explain {
		p.annotate(s, v, stages)
	}
	return v.effect
}

// Stakes implements rule.Logic. They are those of the gravest binding, unless a finding shows what comes of it.
func (p *installed) Stakes(s *rule.State) rule.Stakes {
	stakes := rule.Stakes{IsNative: true}
	v := p.judge(s)
	if s.Request.Background || !v.sent.Holds() {
		return stakes
	}
	stakes.IfChanged = p.gravestInReach(s)
	if s.AsCLI && len(p.bindings) == 0 {
		stakes.WhyViolation = rule.Ground{Clause: "the policy has no binding"}
		stakes.WhyError = stakes.WhyViolation
	}
	if len(v.taking) == 0 {
		return stakes
	}
	for _, f := range v.findings {
		if f.consequence == rule.Warns && f.Status != report.StatusUnknown {
			stakes.Warnings = append(stakes.Warnings, "Validation failed for "+p.under(f.trial.binding)+": "+f.Message)
		}
	}
	stakes.Violation, stakes.WhyViolation = p.ofViolation(slices.MaxFunc(v.taking, byConsequence))
	stakes.Error = stakes.Violation
	stakes.WhyError = stakes.WhyViolation
	if p.ignoresErrors() {
		stakes.Error, stakes.WhyError = p.ofIgnored()
	}
	f := v.deciding()
	if f == nil {
		return stakes
	}
	if f.Status == report.StatusFail || f.Status == report.StatusUnknown && f.consequence < stakes.Violation {
		stakes.Violation = f.consequence
		stakes.WhyViolation = f.ground
		stakes.Error = min(stakes.Error, f.consequence)
	}
	if f.Status == report.StatusError || f.consequence > stakes.Violation {
		stakes.Error = f.consequence
		stakes.WhyError = f.ground
	}
	return stakes
}

// gravestInReach is the consequence of the gravest binding that some object could get the request to.
func (p *installed) gravestInReach(s *rule.State) (gravest rule.Consequence) {
	if (constraints{State: s, node: Constraints(p.Policy), isOfPolicy: true}).rulesOut() {
		return rule.Reported
	}
	for _, b := range p.bindings {
		if b.consequence() > gravest && !(constraints{State: s, node: Constraints(b.Policy)}).rulesOut() {
			gravest = b.consequence()
		}
	}
	return gravest
}

// Warning implements rule.Logic. One finding can stand for many warnings, so the stakes have them.
func (*installed) Warning(rule.Finding) string { return "" }

// Native implements rule.Bound.
func (p *installed) Native(rule.Options) (*policy.Policy, []*policy.Policy) {
	return p.Policy, collect.Map(p.bindings, func(b binding) *policy.Policy { return b.Policy })
}

// Denial implements rule.Logic.
func (p *installed) Denial(s *rule.State, _ []rule.Finding) string {
	r := s.Request
	f := p.judge(s).deciding()
	resource := strings.TrimSuffix(r.Resource.Name+"."+r.Resource.Group, ".")
	name := cmp.Or(r.Name.Str(), r.Object.Get("metadata", "generateName").Str(), "Unknown")
	return resource + " " + strconv.Quote(name) + " is forbidden: " + p.under(f.trial.binding) + " denied request: " + f.Message
}

func (p *installed) under(b binding) string {
	return "ValidatingAdmissionPolicy '" + p.Name + "' with binding '" + b.Name + "'"
}
