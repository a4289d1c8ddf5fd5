package suite

import (
	"slices"
	"time"

	"whymatch/engine"
	"whymatch/engine/internal/admission"
	"whymatch/engine/internal/base/schema"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// inputs are the documents of a test's files.
type inputs struct {
	policies, resources, targets, crds []document
	context                            document
	texts                              *assembly
}

// readInputs follows runTest in cmd/cli/kubectl-kyverno/commands/test/test.go.
func (t *test) readInputs() inputs {
	in := inputs{
		policies: t.readPolicies(), resources: t.withoutDuplicates(t.readObjects("resources")),
		targets: t.readObjects("targetResources"), texts: newAssembly(),
	}
	for _, d := range in.policies {
		if d.whatIsNotRun() == "" {
			in.texts.add(report.SourcePolicy, d)
		}
	}
	in.texts.add(report.SourcePolicy, t.readExceptions(in.policies)...)
	in.texts.add(report.SourceRequest, in.resources...)
	t.addValues(in.texts)
	t.addCLIFile(in.texts, t.node.Get("userinfo"), "UserInfo", userInfoShape)
	in.context = t.addCLIFile(in.texts, t.node.Get("context"), "Context", contextShape)
	t.addMocks(in.texts)
	crds, inCluster := t.addClusterResources(in.texts)
	in.crds = crds
	if t.looksAmongResources(in.policies) {
		in.texts.add(clusterText, in.resources...)
	}
	stored := slices.Concat(in.targets, t.readObjects("paramResources"))
	t.requireDistinct(slices.Concat(in.resources, stored, inCluster))
	in.texts.add(clusterText, stored...)
	t.addCloneSources(in.texts, in.policies)
	return in
}

// run evaluates the test once for each operation that its expectations ask for.
func (t *test) run(e *engine.Engine, expectations []expectation, options Options, result *Result) {
	in := t.inputsOr(options.Edited)
	rows := make([][]Row, len(expectations))
	expected := expectedObjects{test: t, byFile: map[string]expectedFile{}}
	for _, x := range expectations {
		if t.hasFailed() || slices.ContainsFunc(result.Cases, func(c Case) bool { return c.Operation == x.operation() }) {
			continue
		}
		c := in.texts.caseFor(x.operation())
		j := &judge{test: t, inputs: in, expected: expected, Case: c, caseIndex: len(result.Cases)}
		result.Cases = append(result.Cases, c)
		if !j.rehearse(e, options.Now) {
			break
		}
		for k, other := range expectations {
			if other.operation() == c.Operation {
				rows[k] = j.rowsOf(other)
			}
		}
	}
	if !t.hasFailed() {
		result.Rows = append(result.Rows, slices.Concat(rows...)...)
	}
}

// judge holds expectations against what the CLI makes of one case.
type judge struct {
	*test
	inputs
	Case
	caseIndex int
	expected  expectedObjects
	rehearsal *admission.Rehearsal
	subjects  []subject
	// dropped are the policies that the CLI does not even load.
	dropped map[*rule.Document]bool
}

// rehearse reports whether the CLI would get as far as checking results.
func (j *judge) rehearse(e *engine.Engine, now time.Time) bool {
	rehearsal, err := e.Rehearse(j.Scenario, j.Options(now))
	if err != nil {
		j.fail(codeInvalid, j.place(), report.Sentence(err.Error()))
		return false
	}
	j.rehearsal = rehearsal
	j.dropped = map[*rule.Document]bool{}
	for _, problem := range rehearsal.Problems {
		if problem.Severity == report.SeverityError && (problem.Source != report.SourcePolicy || len(rehearsal.Unreadable) > 0) {
			j.fail(problem.Code, j.locate(problem), problem.Message)
		}
	}
	for _, d := range rehearsal.Documents {
		if d.Refused {
			j.noteRefusal(d)
		}
	}
	if j.hasFailed() {
		return false
	}
	j.findStops()
	j.subjects = j.allSubjects()
	return !j.hasFailed()
}

func (j *judge) locate(problem report.Problem) Place {
	if at := j.Place(problem.Range); at.File != "" {
		return at
	}
	return j.place()
}

// noteRefusal tells what the CLI does with a document that a cluster refuses. It stops at an unknown
// field, an exception or a CEL expression. It drops a policy that the schema refuses, and passes
// the expectations of a ClusterPolicy that only Kyverno's own checks refuse.
func (j *judge) noteRefusal(d *rule.Document) {
	malformed := slices.DeleteFunc(schema.CheckInCLI(d.Root), func(p report.Problem) bool { return p.Severity != report.SeverityError })
	unknown := slices.IndexFunc(malformed, func(p report.Problem) bool { return p.Code == schema.CodeUnknownField })
	switch first := d.Refusals()[0]; {
	case unknown >= 0:
		j.fail(schema.CodeUnknownField, j.locate(malformed[unknown]), malformed[unknown].Message)
	case d.Exception != nil, len(malformed) == 0 && d.Policy.IsCEL():
		j.fail(first.Code, j.locate(first), first.Message)
	case len(malformed) > 0:
		j.dropped[d] = true
		j.warn(j.locate(malformed[0]), malformed[0].Message+" `kyverno test` goes on without this policy.")
	}
}
