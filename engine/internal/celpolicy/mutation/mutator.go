package mutation

import (
	"maps"
	"strconv"

	"github.com/google/cel-go/common/types/ref"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/celpolicy/definition"
	"whymatch/engine/internal/celpolicy/expression"
	"whymatch/engine/internal/celpolicy/library"
	"whymatch/engine/internal/celpolicy/validation"
	"whymatch/engine/internal/rule"
	"whymatch/engine/internal/rule/mutated"
	"whymatch/engine/report"
)

// mutator runs one policy for one request. All of its objects share the limits on work.
type mutator struct {
	*rule.State
	policy *definition.Policy
	input  expression.Input
	run    *expression.Run
	// values is the run's own map, in which `object` follows the mutations.
	values map[string]*yamlnode.Node
	// arrived is the object before any mutation of Kyverno's.
	arrived *yamlnode.Node
	// handled counts the bytes that have been patched.
	handled int
	// hasSkipped is set once targetMatchConditions has stopped a target.
	hasSkipped bool
}

func newMutator(s *rule.State, p *definition.Policy, in expression.Input) *mutator {
	if s.Received != s.Request.Object { // the webhook's earlier policies do not show in `request`
		in = in.With("request", in.Values["request"].With("object", s.Received), in.Why["request"])
	}
	in.Outside = library.Beyond(s)
	return &mutator{State: s, policy: p, input: in, run: expression.NewRun(in), arrived: s.Received}
}

// start forgets the variables, for another object.
func (m *mutator) start(in expression.Input) {
	m.values = maps.Clone(in.Values)
	in.Values = m.values
	m.run.Continue(in)
}

// readVariablesOf is needed because a variable keeps the value that it had when it was first read.
func (m *mutator) readVariablesOf(conditions []definition.Condition) {
	for _, condition := range conditions {
		if condition.Mention("variables") != nil {
			m.run.Value(condition.Expression)
		}
	}
}

// mutate runs the mutations in turn, each on what the last has left. If one fails, none counts, and
// the object is returned as it was. Kyverno: evaluate in pkg/cel/policies/mpol/compiler/policy.go.
func (m *mutator) mutate(r *definition.Rule, before *yamlnode.Node) (*yamlnode.Node, report.Step) {
	step := report.Step{Kind: report.StepMutation, Verdict: report.Yes, Group: true, Text: "the mutations run in turn", Want: report.Value{At: whole(m.policy)}}
	mutations := m.policy.Mutations(r)
	object := before
	for i, mutation := range mutations {
		title := "mutation " + strconv.Itoa(i+1)
		if len(mutations) == 1 {
			title = "the mutation"
		}
		var own report.Step
		object, own = m.apply(mutation, title, object)
		if own.Verdict.BreaksOff() {
			return before, brokenOff(step, own)
		}
		m.values["object"] = object
		step.Children = append(step.Children, report.Decisive(own))
	}
	if broken := validation.BrokenAnnotation(m.policy.Spec.Get("auditAnnotations"), m.policy.Scope, m.run); broken != nil {
		return before, brokenOff(step, *broken)
	}
	changes := mutated.Describe(before, object, step.Want.At)
	if changes.Count == 0 {
		return before, unchanged(step)
	}
	step.Group = false
	step.Text = "it " + changes.String()
	step.Want.At = changes.At()
	return object, step
}

func brokenOff(step, broken report.Step) report.Step {
	hasChanged := false
	for i := range step.Children {
		step.Children[i].Decisive = false
		hasChanged = hasChanged || step.Children[i].Holds()
	}
	if hasChanged && broken.Verdict == report.Failed {
		broken.Notes = append(broken.Notes, report.Note{Code: "mutations-dropped", At: step.Want.At, Text: "After an error, Kyverno also drops what the policy's earlier mutations have changed."})
	}
	step.Verdict = broken.Verdict
	step.Children = append(step.Children, report.Decisive(broken))
	return step
}

func unchanged(step report.Step) report.Step {
	step.Notes = []report.Note{{Code: "pass-without-change", At: step.Want.At, Text: "Kyverno records `pass` for a MutatingPolicy even when it changes nothing."}}
	for _, child := range step.Children {
		if child.Holds() {
			step.Group = false
			step.Text = "the mutations undo each other's changes"
		}
	}
	if step.Children == nil {
		step.Text = "there is no mutation"
	}
	return step
}

// patched is what one mutation makes of an object.
type patched struct {
	object *yamlnode.Node
	// idle says why nothing changes, if that is so, and at is the place for that or for a removal.
	idle  string
	at    report.Range
	notes []report.Note
}

func (m *mutator) apply(mutation definition.Mutation, title string, object *yamlnode.Node) (*yamlnode.Node, report.Step) {
	var result patched
	value, failure := m.run.Value(mutation.Expression)
	lookups := m.run.Outside().TakeLookups(mutation.Node.HeadRange(), failure)
	if failure == nil {
		result, failure = m.patch(mutation, value, object)
	}
	if failure != nil {
		step := expression.Titled(report.StepMutation, title, "", *failure)
		step.Want.At = step.Want.At.Or(mutation.Node.HeadRange())
		return nil, step
	}
	step := report.Step{Kind: report.StepMutation, Verdict: report.NotRun, Want: report.Value{At: result.at}, Notes: result.notes, Children: lookups}
	changes := mutated.Describe(object, result.object, result.at)
	if changes.Count == 0 {
		step.Text = title + " changes nothing, since " + result.idle
		return object, step
	}
	step.Verdict = report.Yes
	step.Text = title + " " + changes.String()
	step.Want.At = changes.At()
	if changes.Count > 1 {
		step.Children = append(step.Children, changes.Steps...)
	}
	return result.object, step
}

func (m *mutator) patch(mutation definition.Mutation, value ref.Val, object *yamlnode.Node) (result patched, failure *report.Step) {
	if clause := library.Unwieldy(value); clause != "" {
		return result, pastLimit(clause)
	}
	if mutation.IsJSONPatch {
		result, failure = m.applyJSONPatch(mutation.Expression, value, object)
	} else {
		result, failure = m.applyConfiguration(mutation.Expression, value, object)
	}
	if failure != nil {
		return result, failure
	}
	return result, checkOutcome(object, result.object)
}

// fails is the reason why a patch is not applied: in our words, and in those that a cluster prints.
func fails(at *yamlnode.Node, clause, message string) *report.Step {
	return &report.Step{Kind: report.StepPatch, Verdict: report.Failed, Text: clause, Message: message, Want: report.Value{At: at.HeadRange()}}
}
