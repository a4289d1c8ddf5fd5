package lint

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/lint/region"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/report"
)

var implicitOperations = Check{Code: "implicit-operations", Run: findImplicitOperations}

// Most rules do no harm with the operations that they get by default. These two can get a request refused.
func findImplicitOperations(p *pass) {
	entries := p.withoutOperations()
	if len(entries) == 0 || !p.spec.Get("admission").BoolOr(true) || p.choosesOperations() {
		return
	}
	at := entries[0].HeadRange()
	switch frozen := p.frozenPodField(); {
	case p.canBlockDeletion() && p.stoppedBy() == nil:
		p.Advise(at, "With no `operations`, this rule also judges an object that is being deleted, so one that fails it cannot be deleted. List the operations that you mean.").
			Fix("Limit", "it to CREATE and UPDATE", listOperations(entries, kube.Create, kube.Update)).
			Fix("Keep", "it for DELETE too", listOperations(entries, kube.Create, kube.Update, kube.Delete))
	case frozen != "":
		p.Advise(at, "With no `operations`, this rule also patches a running Pod on UPDATE, when %s can no longer change. A Pod that lacks the patch then refuses every edit, even of a label. List only `CREATE`.", report.Code(frozen)).
			Fix("Limit", "it to CREATE", listOperations(entries, kube.Create))
	}
}

// withoutOperations returns the `resources` of each part of match that leaves its operations open.
func (p *pass) withoutOperations() (entries []*yamlnode.Node) {
	for _, matched := range p.written.matched {
		kinds := matched.region.With(region.Kinds)
		if len(kinds) > 0 && len(matched.region.With(region.Operations)) == 0 && hasSeveralOperations(kinds[0]) {
			entries = append(entries, kinds[0].Node.Parent())
		}
	}
	return entries
}

// hasSeveralOperations is also false beside a connection, which the fix would leave out.
func hasSeveralOperations(kinds region.Constraint) bool {
	return !slices.ContainsFunc(kinds.Values, isConnection) && slices.ContainsFunc(kinds.Values, func(kind region.Value) bool { return onlyOperations[kind[3]] == "" })
}

// choosesOperations reports whether the rule tells operations apart in another way than by `match`.
func (p *pass) choosesOperations() bool {
	return mentions(p.rule, "request.operation") || mentions(p.rule, "oldObject") || mentions(p.spec.Get("webhookConfiguration"), "request.operation") ||
		slices.ContainsFunc(p.written.excluded, func(e part) bool { return len(e.region.With(region.Operations)) > 0 })
}

// canBlockDeletion is false for a pattern, a loop over the object, Pod Security and a signature, which give no result on
// DELETE, and under Audit, since a deletion is never reported. Kyverno: pkg/engine/handlers/validation.
func (p *pass) canBlockDeletion() bool {
	validate := p.rule.Get("validate")
	if p.ruleType != policy.Validate || !p.mayEnforce() || p.speaksOfDeleting() {
		return false
	}
	// A `deny` reads the old object as `request.object`. CEL has no `object` then, which cel-absent-object says.
	judgesInCEL := validate.Has("cel") && !mentions(validate.Get("cel"), "object") && !mentions(p.rule.Get("celPreconditions"), "object")
	return validate.Get("deny").IsWritten() || judgesInCEL
}

func (p *pass) speaksOfDeleting() bool {
	about := []*yamlnode.Node{
		p.root.Get("metadata", "name"), p.root.Get("metadata", "annotations", "policies.kyverno.io/description"),
		p.rule.Get("name"), p.rule.Get("validate", "message"),
	}
	return slices.ContainsFunc(about, func(text *yamlnode.Node) bool { return strings.Contains(strings.ToLower(text.Str()), "delet") })
}

// editablePodFields can change in a running Pod, or name the container that is meant.
// Kubernetes: ValidatePodUpdate in pkg/apis/core/validation/validation.go.
var editablePodFields = strings.Fields("image name activeDeadlineSeconds tolerations terminationGracePeriodSeconds schedulingGates")

// frozenPodField returns a field that a mutate rule on Pods writes, and that no update of a Pod may change.
func (p *pass) frozenPodField() string {
	onlyPods := every(kindsOf(filtersOf(p.written.matched...)...), isPod)
	if p.ruleType != policy.Mutate || !onlyPods {
		return ""
	}
	// Only an UPDATE adds an ephemeral container.
	if slices.ContainsFunc(p.body().sites, func(s site) bool { return s.name == "ephemeralContainers" }) {
		return ""
	}
	for _, s := range p.body().sites {
		if s.path[0] != "spec" || len(s.path) < 2 || !s.writes() {
			continue
		}
		field, _ := s.path[1].(string)
		if (field == "containers" || field == "initContainers") && len(s.path) > 3 {
			field, _ = s.path[3].(string)
		}
		if field != "" && !slices.Contains(editablePodFields, field) {
			return field
		}
	}
	return ""
}

func listOperations(entries []*yamlnode.Node, operations ...string) []report.Edit {
	return collect.FlatMap(entries, func(resources *yamlnode.Node) []report.Edit {
		if empty := resources.Get("operations"); empty != nil {
			return edit.Replace(empty, operations)
		}
		return edit.AddLine(resources, "operations: ["+strings.Join(operations, ", ")+"]")
	})
}
