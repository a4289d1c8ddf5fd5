package admission

import (
	"cmp"
	"slices"
	"strings"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/internal/input/request"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// Kyverno's CLI has no API server and no webhooks. It hands a resource to one policy after another,
// makes a new request for each, and decides nothing.
// Kyverno: ApplyPoliciesOnResource in cmd/cli/kubectl-kyverno/processor/policy_processor.go.

// Rehearsal is what the CLI makes of a scenario.
type Rehearsal struct {
	*Loaded
	// Records has a list for each request, with an item for each rule.
	Records [][]Record
}

// Record is what the CLI has of one rule and one resource.
type Record struct {
	Result report.Result
	// Status is empty if the CLI has no result. The policy has answered all the same, unless it IsSilent.
	Status   report.Status
	IsSilent bool
	// Object is what a test's `patchedResources` are compared with. It is nil if the CLI has lost it.
	Object    *yamlnode.Node
	Generated []*yamlnode.Node
	// Targets each have a result of their own.
	Targets []rule.Target
}

// Rehearse takes each request past all the rules.
func (s *Loaded) Rehearse(e *rule.Evaluation) *Rehearsal {
	rehearsal := &Rehearsal{Loaded: s}
	for number, r := range s.Requests {
		run := runCLI(s.Rules, r, e)
		for i := range run.records {
			run.records[i].Result = run.results[i]
			run.records[i].Result.Request = number
		}
		rehearsal.Records = append(rehearsal.Records, run.records)
	}
	return rehearsal
}

// cliRun is one resource on its way through the CLI.
type cliRun struct {
	*way
	written *request.Request
	// loaded is the resource as the CLI has read it, and object is what the policies have made of it.
	loaded, object *yamlnode.Node
	// lostBy is the policy that has left the CLI with an empty object, or nil.
	lostBy  *policy.Policy
	records []Record
}

// The CLI's rounds, in their order. One of a CEL kind is named by that kind.
var cliRounds = []string{
	string(policy.Mutate), string(policy.VerifyImages), string(policy.Validate), policy.NativeMutatingKind, "MutatingPolicy",
	policy.NativeKind, "ValidatingPolicy", "GeneratingPolicy", string(policy.Generate), "ImageValidatingPolicy",
}

func roundOf(r *rule.Rule) string {
	switch {
	case r.Policy.IsCEL():
		return strings.TrimPrefix(r.Policy.Kind, "Namespaced")
	case r.Definition.Type() == policy.MutateExisting:
		return string(policy.Mutate)
	}
	return string(r.Definition.Type())
}

func runCLI(rules []*rule.Rule, r *request.Request, e *rule.Evaluation) *cliRun {
	loaded := cluster.LoadedByCLI(r.WrittenSubject())
	run := &cliRun{way: newWay(rules, r, e), written: r, loaded: loaded, object: loaded, records: make([]Record, len(rules))}
	for _, round := range cliRounds {
		var turns [][]int
		for i, r := range rules {
			switch last := len(turns) - 1; {
			case roundOf(r) != round:
			case last >= 0 && rules[turns[last][0]].Document == r.Document:
				turns[last] = append(turns[last], i)
			default:
				turns = append(turns, []int{i})
			}
		}
		run.round(round, turns)
	}
	markSecondary(rules, run.results, r)
	return run
}

// round gives each policy its turn, which is the positions of its rules.
func (run *cliRun) round(name string, turns [][]int) {
	if name == "ImageValidatingPolicy" {
		run.object = cmp.Or(run.object, run.loaded)
		run.lostBy = nil
	}
	for _, positions := range turns {
		object := run.object
		if name == "ImageValidatingPolicy" {
			object = run.loaded
		}
		run.turn(positions, object)
	}
	if name == "MutatingPolicy" {
		run.endMutatingPolicies(slices.Concat(turns...))
	}
}

// endMutatingPolicies lets all of them answer with the object that the last has left. On a DELETE that is empty.
func (run *cliRun) endMutatingPolicies(positions []int) {
	answering := slices.IndexFunc(positions, func(i int) bool { return !run.records[i].IsSilent })
	if answering >= 0 && run.state.Request.Object == nil {
		run.lostBy = run.rules[positions[answering]].Policy
	}
	for _, i := range positions {
		if run.lostBy == nil {
			run.records[i].Object = run.object
		} else {
			run.records[i].Object = nil
		}
	}
}

func (run *cliRun) turn(positions []int, object *yamlnode.Node) {
	first := run.rules[positions[0]]
	run.state = run.state.State(run.written.InCLI(run.state.Cluster, first.Policy, object))
	arrived := run.state
	var earlier []rule.Finding
	for _, i := range positions {
		earlier = run.ask(i, earlier)
		run.state.Received = arrived.Received
	}
	if first.Refused || run.lostBy != nil {
		return
	}
	isClassicMutation := roundOf(first) == string(policy.Mutate)
	left := run.state.Request.Subject()
	if isClassicMutation && (run.state.Request.Object == nil || slices.ContainsFunc(earlier, losesObject)) {
		run.lostBy = first.Policy
		left = nil
	} else if object == run.object {
		run.object = left
	}
	for _, i := range positions {
		record := &run.records[i]
		record.Object = left
		if first.Definition.Type() == policy.Generate && !first.Policy.IsCEL() {
			dropFailedGeneration(record, earlier)
		}
	}
}

func losesObject(f rule.Finding) bool { return isBodyError(f) && isMutation(f.Rule.Definition) }

// dropFailedGeneration follows the CLI, which only logs an error in generating. The policy's rules
// then pass, and have generated nothing. Kyverno: cmd/cli/kubectl-kyverno/processor/generate.go.
func dropFailedGeneration(record *Record, findings []rule.Finding) {
	if slices.ContainsFunc(findings, isBodyError) {
		record.Generated = nil
	}
	if record.Result.Status == report.StatusError {
		record.Status = report.StatusPass
	}
}

// ask runs one rule, and notes what the CLI has of it.
func (run *cliRun) ask(position int, earlier []rule.Finding) []rule.Finding {
	r := run.rules[position]
	isDoubtful := run.unknownMutation != nil
	isLost := run.lostBy != nil || run.hasLostObject(r, earlier)
	effect, earlier := run.answer(position, earlier)
	result := &run.results[position]
	record := Record{Result: *result, IsSilent: true}
	switch {
	case r.Refused:
	case isLost:
		run.passOver(result)
		record.IsSilent = r.Definition.Type() == policy.Generate || r.Policy.IsCEL()
	default:
		record = recordOf(result, &run.stages, effect)
		if isDoubtful && run.isInReach[position] {
			record.Status = report.StatusUnknown
		}
		if effect.Object != nil {
			run.change(run.state.Request.WithObjects(effect.Object, run.state.Request.OldObject), turn{Writer: writerOf(r, effect)})
		}
		if mutator, hasTargets := r.Logic.(rule.TargetMutator); hasTargets {
			record.Targets = mutator.MutateTargets(run.state)
		}
	}
	if result.Trace != nil && !r.Refused {
		result.Trace.Recorded = "Kyverno's CLI has no result for this rule."
		if record.Status != "" {
			result.Trace.Recorded = "Kyverno's CLI gets " + report.Code(string(record.Status)) + "."
		}
	}
	run.records[position] = record
	return earlier
}

func recordOf(result *report.Result, stages *rule.Stages, effect rule.Effect) Record {
	record := Record{Result: *result, Targets: effect.Targets}
	record.Status, _ = kyvernosStatus(result, stages)
	switch {
	case result.Outcome == report.OutcomeUnknown:
		record.Status = report.StatusUnknown
	case record.Status == report.StatusNone, stages.IsUnrecorded:
		record.Status = ""
	}
	record.IsSilent = record.Status == "" && stages.IsSilent
	for _, generated := range effect.Generated {
		if effect.Targets == nil {
			record.Generated = append(record.Generated, generated.Object)
		}
	}
	return record
}

// passOver takes back the result of a rule for which the CLI has no object left.
func (run *cliRun) passOver(result *report.Result) {
	if run.lostBy == nil { // the body says so itself
		return
	}
	*result = report.Result{
		RuleIndex: result.RuleIndex, PolicyKind: result.PolicyKind, Policy: result.Policy, Rule: result.Rule, Delivery: result.Delivery,
		Outcome: report.OutcomeNotReached, At: run.lostBy.Node.Nearest("metadata", "name").Range(),
		Summary: "Not reached: after a DELETE or an error in the mutations of " + report.Code(run.lostBy.Name) + ", Kyverno's CLI has no object left.",
	}
	if run.state.Explain {
		result.Trace = &report.Trace{Stages: []report.Stage{}}
	}
}

func (run *cliRun) admitted() Admitted {
	answer := report.Admission{Way: run.stops, Object: run.object.Value()}
	for i, record := range run.records {
		for _, object := range record.Generated {
			answer.Generated = append(answer.Generated, object.Value())
			answer.Afterwards = append(answer.Afterwards, describeGenerated(rule.Generated{Object: object}, writerOf(run.rules[i], rule.Effect{}), run.state.Explain))
		}
	}
	return Admitted{answer, run.results, run.object}
}

// Diff shows how one object differs from another, as lines of YAML. It is nil if they are equal.
func Diff(before, after *yamlnode.Node) []report.DiffLine {
	if change := yamlnode.Compare(before, after); change != nil {
		return diffOf(change)
	}
	return nil
}
