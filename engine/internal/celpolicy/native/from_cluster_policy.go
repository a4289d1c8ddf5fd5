package native

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// FromClusterPolicy says what comes of an accepted policy's `validate.cel.generate`, if it has that.
func FromClusterPolicy(p *policy.Policy, all []*rule.Document, discovery *kube.Discovery, settings *cluster.Settings) rule.Translation {
	asking := slices.IndexFunc(p.Rules, func(r *policy.Rule) bool { return r.Node.Get("validate", "cel", "generate").BoolOr(false) })
	if asking < 0 {
		return rule.Translation{}
	}
	written := p.Rules[asking]
	asks := written.Node.Get("validate", "cel", "generate")
	if because := whyNotAsked(p, settings); because != "" {
		return notGenerated(asks.FieldRange(), because)
	}
	if found := p.NativeObstacle(); found != nil {
		return notGenerated(found.At.HeadRange(), "the policy has "+found.What)
	}
	exceptions := exceptionsOf(p, all)
	for _, e := range exceptions {
		if found := obstacleIn(e); found != nil {
			return notGenerated(found.At.HeadRange(), "the exception "+report.Code(e.Key())+" has "+found.What)
		}
	}
	d := &draft{source: asks, name: "cpol-" + p.Name, actions: actionsOf(p), paramRef: written.Node.Get("validate", "cel", "paramRef")}
	t := translator{draft: d, discovery: discovery}
	constraints := t.constraints(written, exceptions)
	if t.unresolved != nil {
		return notGenerated(t.unresolved.Range(), report.Code(t.unresolved.Str())+" does not name exactly one resource")
	}
	d.takeBody(p, constraints)
	return d.translation(func(time.Time) *installed { return nil })
}

// exceptionsOf finds all that name the rule. The generator reads them even where Kyverno ignores exceptions.
func exceptionsOf(p *policy.Policy, all []*rule.Document) (found []*policy.Exception) {
	namesRule := func(pattern string) bool { return kube.Wildcard(pattern, p.Rules[0].Name) }
	isOwn := func(entry *yamlnode.Node) bool {
		return entry.Get("policyName").Str() == p.Name && slices.ContainsFunc(entry.Get("ruleNames").Strings(), namesRule)
	}
	for _, d := range all {
		if e := d.Exception; e != nil && !e.IsCEL && !d.Refused && slices.ContainsFunc(e.Spec.Get("exceptions").Items(), isOwn) {
			found = append(found, e)
		}
	}
	return found
}

func obstacleIn(e *policy.Exception) *policy.Obstacle {
	for _, entry := range e.Spec.Get("exceptions").Items() {
		if names := entry.Get("ruleNames"); names.Len() > 1 {
			return &policy.Obstacle{At: names, What: "more than one name under `ruleNames`"}
		}
	}
	if e.Spec.Has("conditions") {
		return &policy.Obstacle{At: e.Spec.Get("conditions"), What: "`conditions`"}
	}
	return e.Match.NativeExclusionObstacle()
}

func actionsOf(p *policy.Policy) *yamlnode.Node {
	action := cmp.Or(p.Rules[0].Node.Get("validate", "failureAction").UnlessEmpty(), p.Spec.Get("validationFailureAction"))
	if strings.EqualFold(action.Str(), "Enforce") {
		return action.Derive([]string{"Deny"})
	}
	return action.Derive([]string{"Audit", "Warn"})
}

// Kyverno: BuildValidatingAdmissionPolicy in pkg/admissionpolicy/builder.go.
func (d *draft) takeBody(p *policy.Policy, constraints *yamlnode.Node) {
	written := p.Rules[0].Node
	body := written.Get("validate", "cel")
	d.spec = body.Derive(yamlnode.Object(
		"paramKind", body.Get("paramKind"),
		"matchConstraints", constraints,
		"matchConditions", written.Get("celPreconditions"),
		"variables", body.Get("variables"),
		"validations", body.Get("expressions"),
		"auditAnnotations", body.Get("auditAnnotations"),
	))
	dropped := []*yamlnode.Node{
		written.Get("preconditions"), p.MatchConditions(), written.Get("validate", "failureActionOverrides"), p.Spec.Get("validationFailureActionOverrides"),
	}
	for _, field := range dropped {
		if field.Len() > 0 {
			d.differs(field, "leaves out "+report.Code(field.Key().Str()))
		}
	}
	d.noteSwitches(cmp.Or(p.Spec.Get("webhookConfiguration", "failurePolicy"), p.Spec.Get("failurePolicy")), p.Spec.Get("admission"))
}
