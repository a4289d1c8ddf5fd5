package diff

import (
	"fmt"
	"slices"
	"strings"

	"whymatch/cmd/whymatch/internal/cli"
	"whymatch/cmd/whymatch/internal/describe"
	"whymatch/cmd/whymatch/internal/input"
	"whymatch/cmd/whymatch/internal/term"
	"whymatch/engine/report"
)

// findings are the whole comparison, with all that the formats share.
type findings struct {
	report.Comparison
	given
	holdsSecrets bool
	changes      int
	// resources and derived are the Differences, each with the inputs that its places count in.
	resources, derived []placed
}

type placed struct {
	report.Difference
	sides [2]input.Input
}

func (f *findings) take(d done, t task) {
	f.Add(d.Comparison)
	if t.batch == nil {
		for _, difference := range d.Differences {
			f.derived = append(f.derived, placed{difference, f.sides})
		}
		return
	}
	sides := [2]input.Input{f.sides[before], t.batch.Printable}
	for _, difference := range d.Differences {
		f.resources = append(f.resources, placed{difference, sides})
	}
	for _, problem := range d.problems {
		f.missed = append(f.missed, report.Code(t.batch.Real.Locate(problem.Range).String())+": "+problem.Message)
	}
}

func (f *findings) sideOf(remark report.Remark) input.Input {
	if remark.Side == report.SideOld {
		return f.sides[before]
	}
	return f.sides[after]
}

// events counts the changes to whole policies that are differences.
func (f *findings) events() (count int) {
	for _, change := range f.Policies {
		if change.Event != report.PolicyReplaced {
			count++
		}
	}
	return count
}

func (f *findings) differs() bool { return f.events()+len(f.Differences) > 0 }

func (f *findings) exit(failOn string) error {
	switch {
	case len(f.missed) > 0:
		return cli.Fail("The comparison is incomplete, because some input could not be read. %s", f.missed[0])
	case f.differs(), len(f.Gaps) > 0 && failOn != onDifference, len(f.Searches) > 0 && failOn == onSearched:
		return cli.ErrUnmet
	}
	return nil
}

// verdict is the one line to read.
func (f *findings) verdict() string {
	gaps := term.Count(len(f.Gaps), "change") + " not explored"
	switch {
	case f.differs() && len(f.Gaps) > 0:
		return f.tally() + " " + gaps + "."
	case f.differs():
		return f.tally()
	case len(f.missed) > 0:
		return "Some input could not be read, so the comparison is incomplete."
	case len(f.Gaps) > 0:
		return gaps + ", so the two sides may differ."
	case len(f.Searches) > 0:
		return "No difference found, in a search of " + term.Count(f.searchedObjects(), "object") + "."
	case f.changes == 0:
		return "No difference: apart from names and messages, both sides have the same rules."
	}
	return "No difference in any class of requests."
}

// tally counts the differences by where they are.
func (f *findings) tally() string {
	var counts []string
	if events := f.events(); events > 0 {
		counts = append(counts, term.Number(events)+" in what is installed")
	}
	if f.Given > 0 {
		counts = append(counts, term.Number(len(f.resources))+" of "+term.Count(f.Given, "given request"))
	}
	total := term.Count(f.events()+len(f.Differences), "difference")
	if len(f.Searches) > 0 {
		total = "At least " + total
	}
	if counts == nil {
		return total + " in derived requests."
	}
	if len(f.derived) > 0 {
		counts = append(counts, term.Number(len(f.derived))+" in derived requests")
	}
	return total + ": " + report.Join(counts, "and") + "."
}

func (f *findings) searchedObjects() (count int) {
	for _, search := range f.Searches {
		count += search.Objects
	}
	return count
}

// foldedLine counts the differences without an effect, or is empty.
func (f *findings) foldedLine() string {
	var clauses []string
	for _, fold := range f.Folded {
		clauses = append(clauses, term.Number(fold.Count)+" that "+fold.Reason)
	}
	if clauses == nil {
		return ""
	}
	return "Requests whose difference has no effect: " + strings.Join(clauses, "; ") + "."
}

const secretsLine = "Secrets are replaced by placeholders. Add `--include-secrets` to keep them."

// alike gathers the given requests that differ for the very same reasons. The groups keep their order.
func alike(all []placed) [][]placed {
	return describe.Grouped(all, func(p placed) string {
		return fmt.Sprint(p.Old.Decision, p.New.Decision, p.Aspects, p.Rules, p.Objects)
	})
}

// course says what becomes of a request as a whole: "denied → allowed".
func course(d report.Difference) string {
	words := func(e report.Ending) string {
		if len(e.Warnings) > 0 && e.Decision != report.DecisionDenied {
			return string(e.Decision) + " with a warning"
		}
		return string(e.Decision)
	}
	switch old, now := words(d.Old), words(d.New); {
	case old == "":
		return "reported differently"
	case old != now:
		return old + " → " + now
	default:
		return old + " on both sides"
	}
}

// example is a derived request, and what becomes of it.
func example(d report.Difference) string {
	words := report.Code(d.Request.Title)
	if d.Request.Username != "" {
		words += " by " + report.Code(d.Request.Username)
	}
	return strings.TrimSpace(words+" "+d.Derived.With) + ": " + course(d)
}

// ruleName has both names where they differ.
func ruleName(r report.RuleDifference) string {
	name := func(a report.RuleAnswer, withKind bool) string {
		title := report.Code(report.RuleInfo{Policy: a.Policy, Rule: a.Rule}.Title())
		if withKind {
			return a.PolicyKind + " " + title
		}
		return title
	}
	withKind := r.Old.PolicyKind != r.New.PolicyKind
	switch {
	case r.Old.PolicyKind == "":
		return name(r.New, false)
	case r.New.PolicyKind == "" || name(r.Old, withKind) == name(r.New, withKind):
		return name(r.Old, false)
	}
	return name(r.Old, withKind) + ", now " + name(r.New, withKind)
}

// effects reads "denied → audited".
func effects(r report.RuleDifference) string {
	if r.Old.Effect == r.New.Effect {
		return r.Old.Effect + ", in another way"
	}
	return r.Old.Effect + " → " + r.New.Effect
}

// isExplainedByRules is false where the decision needs its own sentences: it rests on a rule that is not shown.
func isExplainedByRules(d report.Difference) bool {
	denies := func(a report.RuleAnswer) bool { return a.Action == "deny" }
	deniedBefore := slices.ContainsFunc(d.Rules, func(r report.RuleDifference) bool { return denies(r.Old) })
	deniedAfter := slices.ContainsFunc(d.Rules, func(r report.RuleDifference) bool { return denies(r.New) })
	return deniedBefore == (d.Old.Decision != report.DecisionAllowed) && deniedAfter == (d.New.Decision != report.DecisionAllowed) || d.Old.Decision == ""
}

func linesOf(text string) []string { return strings.Split(strings.TrimSuffix(text, "\n"), "\n") }
