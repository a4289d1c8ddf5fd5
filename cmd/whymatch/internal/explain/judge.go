package explain

import (
	"slices"
	"strings"

	"whymatch/cmd/whymatch/internal/cli"
	"whymatch/cmd/whymatch/internal/describe"
	"whymatch/cmd/whymatch/internal/files"
	"whymatch/cmd/whymatch/internal/term"
	"whymatch/engine/report"
)

// judge gives the exit code.
func (o *options) judge(end *ending) error {
	if end.asked == 0 {
		return o.whyNoResults(end)
	}
	// An error in a policy is an answer, invalid-policy. One elsewhere may have cost a request its results.
	for _, problem := range end.problems {
		if problem.Severity == report.SeverityError && problem.Source != report.SourcePolicy {
			return cli.Fail("The answer may be incomplete, because of the error at %s.", problem.in.Locate(problem.Range))
		}
		if problem.Code == report.CodeMissingSeparator {
			return cli.Fail("The answer is incomplete: two manifests are read as one at %s.", problem.in.Locate(problem.Range))
		}
	}
	if o.expect == "" {
		return nil
	}
	// An expectation is about every request and every rule, so none may have been passed over.
	if why := end.passedOver(); why != "" {
		return cli.Fail("--expect cannot be checked, because some input was left out. %s", why)
	}
	for _, complaint := range end.complaints {
		term.Complain(complaint)
	}
	if rest := end.unmet - len(end.complaints); rest > 0 {
		term.Complain("and " + term.Number(rest) + " more, which --outcome shows")
	}
	if end.unmet > 0 {
		return cli.ErrUnmet
	}
	return nil
}

// unjudged are the codes of the problems which say that a document has no results.
var unjudged = []string{"not-a-policy", "unsupported-kind", "no-rules", "not-a-manifest"}

func (end *ending) passedOver() string {
	if len(end.Real.Missed) > 0 {
		return end.Real.Missed[0]
	}
	for _, problem := range end.problems {
		if slices.Contains(unjudged, problem.Code) {
			return problem.in.Locate(problem.Range).String() + ": " + problem.Message
		}
	}
	return ""
}

func (o *options) whyNoResults(end *ending) error {
	if end.results > 0 {
		return cli.Fail("No rule or policy is named %s. There are: %s.", report.Code(o.rule), nameRules(end.rules))
	}
	for _, source := range []report.Source{report.SourcePolicy, report.SourceRequest} {
		if strings.TrimSpace(end.Real.Scenario.Text(source)) == "" {
			return cli.Fail("There is no %s in %s.", source, namePaths(o.paths))
		}
	}
	return cli.Fail("There are no results: no rule or no request could be read.")
}

const mostRulesNamed = 20

// nameRules leaves out the generated rules, which their written ones cover.
func nameRules(rules []report.RuleInfo) string {
	var names []string
	for i, rule := range rules {
		if rule.Origin == i {
			names = append(names, describe.RuleName(rule.Policy, rule.Rule))
		}
	}
	if rest := len(names) - mostRulesNamed; rest > 0 {
		names = append(names[:mostRulesNamed], "and "+term.Number(rest)+" more")
	}
	return strings.Join(names, ", ")
}

func namePaths(paths []string) string {
	paths = slices.Clone(paths)
	if i := slices.Index(paths, files.Stdin); i >= 0 {
		paths[i] = "standard input"
	}
	return strings.Join(paths, " or ")
}
