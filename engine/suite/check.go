package suite

import (
	"strings"

	"whymatch/engine/internal/admission"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// Kyverno: printTestResult and checkResult in cmd/cli/kubectl-kyverno/commands/test.

// rowsOf holds an expectation against each of its subjects.
func (j *judge) rowsOf(x expectation) (rows []Row) {
	subjects, isUnnamed := j.subjectsOf(x)
	for _, s := range subjects {
		row := Row{
			At: s.at, Expectation: x.index, Policy: x.policy(), Rule: x.rule(), Resource: s.Resource, IsUnnamed: isUnnamed,
			NamedRule: x.rule(), IsOfAll: len(x.names) == 0,
			Want: x.node.Get("result").Str(), Case: j.caseIndex, Request: s.request, Index: -1,
		}
		switch unsupported := j.whyUnsupported(x, s.subject); {
		case unsupported != "":
			rows = append(rows, row.ending(Unjudged, ReasonUnsupported, unsupported))
		case s.changes != nil:
			rows = append(rows, j.rowsOfTarget(x, row, s.changes)...)
		default:
			rows = append(rows, j.rowsOfResource(x, row)...)
		}
	}
	return rows
}

func (r Row) ending(verdict Verdict, reason Reason, detail string) Row {
	r.Verdict = verdict
	r.Reason = reason
	if detail != "" {
		r.Detail = detail
	}
	return r
}

// policyName leaves out the namespace, which the CLI does not look at.
func (x expectation) policyName() string {
	return x.policy()[strings.LastIndexByte(x.policy(), '/')+1:]
}

func (j *judge) whyUnsupported(x expectation, s subject) string {
	if s.isPayload() {
		return "whymatch does not run policies on payloads."
	}
	for _, d := range j.policies {
		if what := d.whatIsNotRun(); what != "" && d.name() == x.policyName() {
			return "whymatch does not run " + what + "."
		}
	}
	return ""
}

// asks reports whether a rule of the expectation's policy is one that it is about.
func (x expectation) asks(r *rule.Rule) bool {
	return x.rule() == "" || r.Policy.IsCEL() || cluster.IsRuleOrCopy(x.rule(), r.Definition.Name)
}

func (j *judge) rowsOfResource(x expectation, row Row) (rows []Row) {
	var own, asked []int
	for i, r := range j.rehearsal.Rules {
		if r.Policy.Name != x.policyName() {
			continue
		}
		own = append(own, i)
		if x.asks(r) {
			asked = append(asked, i)
			rows = append(rows, j.rowsOfRecord(x, row, i)...)
		}
	}
	if len(rows) > 0 {
		return rows
	}
	return []Row{j.withoutResult(x, row, own, asked)}
}

// behind ties a row to a result.
func (j *judge) behind(row Row, request, ruleIndex int) Row {
	row.Request = request
	row.Index = request*len(j.rehearsal.Rules) + ruleIndex
	row.Result = new(j.rehearsal.Records[request][ruleIndex].Result)
	if row.Result.Rule != "" {
		row.Rule = row.Result.Rule
	}
	return row
}

// rowsOfRecord has a row for each result that the CLI has of one rule, and for each object that it generates.
func (j *judge) rowsOfRecord(x expectation, row Row, ruleIndex int) (rows []Row) {
	r, record := j.rehearsal.Rules[ruleIndex], j.rehearsal.Records[row.Request][ruleIndex]
	row = j.behind(row, row.Request, ruleIndex)
	row.Got = string(r.Policy.Reported(record.Status))
	switch {
	case record.Status == "", record.Targets != nil && !r.Policy.IsCEL():
	case r.Definition.Type() != policy.Generate:
		rows = append(rows, j.check(x, row, record.Object, true))
	case len(record.Generated) == 0 || record.Status == report.StatusUnknown:
		rows = append(rows, generatesNothing(x, row, record))
	default:
		for _, object := range record.Generated {
			row.Written = new(resourceOf(object))
			rows = append(rows, j.check(x, row, object, false))
		}
	}
	for _, target := range record.Targets {
		row.Got = string(r.Policy.Reported(target.Status))
		row.Detail = report.Sentence(target.Reason)
		object := record.Object
		if r.Policy.IsCEL() { // its answer for a target has no resource
			object = nil
		}
		rows = append(rows, j.check(x, row, object, true))
	}
	return rows
}

// generatesNothing goes by the result alone, as the CLI does.
func generatesNothing(x expectation, row Row, record admission.Record) Row {
	row = checkResult(row)
	if row.Verdict == Met && record.Status == report.StatusPass && (x.node.Has("generatedResource") || x.node.Has("generatedResources")) {
		row.GeneratesNothing = true
		return row.ending(Met, ReasonOK, "The rule generates nothing, so `kyverno test` compares no object.")
	}
	return row
}

// rowsOfTarget has a row for each policy that has changed the target, whichever the expectation names.
func (j *judge) rowsOfTarget(x expectation, row Row, changes []targetChange) (rows []Row) {
	for _, change := range changes {
		row = j.behind(row, change.request, change.rule)
		row.Got = string(report.StatusPass)
		row.Written = new(row.Resource)
		row.Detail = report.Sentence(change.reason)
		rows = append(rows, j.check(x, row, change.object, false))
	}
	return rows
}

// check compares the objects first, and then the result. MayBeMissing says that the CLI lets go of a
// row whose object the expected file lacks.
func (j *judge) check(x expectation, row Row, actual *yamlnode.Node, mayBeMissing bool) Row {
	if row.Got == string(report.StatusUnknown) {
		return checkResult(row)
	}
	generated := x.node.Get("generatedResources").Items()
	if len(generated) == 0 {
		generated = []*yamlnode.Node{x.node.Get("generatedResource")}
	}
	for _, files := range [][]*yamlnode.Node{{x.node.Get("patchedResources")}, generated} {
		if files[0].Str() == "" {
			continue
		}
		found := j.expected.compare(files, actual)
		row.Expected = found.at
		row.Diff = found.diff
		switch {
		case found.isMissing && mayBeMissing && !x.node.Get("failOnMissingResources").BoolOr(false):
			return row.ending(Met, ReasonNotCompared, found.fault+" Without `failOnMissingResources`, `kyverno test` then checks nothing for it.")
		case found.fault != "":
			return row.ending(NotMet, ReasonResourceError, found.fault)
		case found.diff != nil:
			return row.ending(NotMet, ReasonResourceDiff, "")
		}
		row.Actual = actual
	}
	return checkResult(row)
}

func checkResult(row Row) Row {
	switch row.Got {
	case string(report.StatusUnknown):
		row.Got = ""
		if row.Result.Outcome != report.OutcomeUnknown && row.Result.Status != report.StatusUnknown && row.Detail == "" {
			row.Detail = "An earlier rule may change the resource, in a way that cannot be told from here."
		}
		return row.ending(Unjudged, ReasonUnknown, "")
	case row.Want:
		return row.ending(Met, ReasonOK, "")
	}
	return row.ending(NotMet, ReasonWrongResult, "")
}
