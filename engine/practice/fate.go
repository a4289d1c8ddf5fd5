package practice

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"whymatch/engine/internal/classic/jmespath"
	"whymatch/engine/report"
)

// Fate is what becomes of one request.
type Fate struct {
	// Result is the most telling one, so it does not matter how many rules an answer uses.
	Result    *report.Result
	Admission *report.Admission
	// decider is the result that denies the request or leaves its decision open, if one does.
	decider *report.Result
}

// FateOf finds a request's fate under the named rule or policy, or under all if of is empty.
func FateOf(answer *report.Report, request int, of string) (fate Fate, found bool) {
	for i := range answer.Results {
		result := &answer.Results[i]
		if result.Request != request {
			continue
		}
		fate.Admission = &answer.Admissions[request]
		isAbout := of == "" || of == result.Rule || of == result.Policy
		if isAbout && (fate.Result == nil || tellsMore(result, fate.Result)) {
			fate.Result = result
		}
		if fate.decider == nil && slices.Contains(fate.Admission.DecidedBy, result.RuleIndex) {
			fate.decider = result
		}
	}
	return fate, fate.Result != nil
}

// The outcomes and the statuses, by how much they matter to a request that has several.
var (
	outcomes = [...]report.Outcome{
		report.OutcomeInvalidPolicy, report.OutcomeError, report.OutcomeUnknown, report.OutcomeApplies,
		report.OutcomeExcepted, report.OutcomeSkipped, report.OutcomeNotReached, report.OutcomeFiltered, report.OutcomeNotSent,
		report.OutcomeExcluded, report.OutcomeNotMatched,
	}
	statuses = [...]report.Status{
		report.StatusError, report.StatusFail, report.StatusUnknown, report.StatusPass, report.StatusSkip, report.StatusNone,
	}
)

func rank(outcome report.Outcome) int { return slices.Index(outcomes[:], outcome) }

func tellsMore(a, b *report.Result) bool {
	order := cmp.Or(rank(a.Outcome)-rank(b.Outcome), slices.Index(statuses[:], a.Status)-slices.Index(statuses[:], b.Status))
	return order < 0 || order == 0 && b.Secondary && !a.Secondary
}

// IsSpared reports whether no rule touches the request.
func (f Fate) IsSpared() bool { return rank(f.Result.Outcome) > rank(report.OutcomeApplies) }

// Status is the rule's result in Kyverno's words.
func (f Fate) Status() report.Status {
	switch f.Result.Outcome {
	case report.OutcomeApplies:
		return f.Result.Status
	case report.OutcomeError:
		return report.StatusError
	case report.OutcomeUnknown:
		return report.StatusUnknown
	case report.OutcomeSkipped, report.OutcomeExcepted:
		return report.StatusSkip
	default:
		return report.StatusNone
	}
}

// Reported is what a policy report gets. It needs the trace.
func (f Fate) Reported() report.Entry { return cmp.Or(f.Result.Trace.Reported, report.EntryNone) }

// Made lists what is generated or changed afterwards.
func (f Fate) Made() []string {
	titles := make([]string, len(f.Admission.Afterwards))
	for i := range titles {
		titles[i] = f.Admission.Afterwards[i].Title
	}
	return titles
}

// reason is why the rule gives its result.
func (f Fate) reason() string { return reasonOf(f.Result) }

func reasonOf(result *report.Result) string { return cmp.Or(result.StatusSummary, result.Summary) }

// decisionReason is that of the rule which decides. The decision's own follows, unless all it has to
// say is that nothing is wrong.
func (f Fate) decisionReason() string {
	isUneventful := slices.Contains([]report.Status{report.StatusPass, report.StatusSkip, report.StatusNone}, f.Status())
	if f.Admission.Summary == "" || f.Admission.Decision == report.DecisionAllowed && isUneventful {
		return f.reason()
	}
	return reasonOf(cmp.Or(f.decider, f.Result)) + " " + f.Admission.Summary
}

func (f Fate) reportReason() string { return f.reason() + " " + f.Result.Trace.Recorded }

// shortfall says in what way the request does not get what it wants, if it does not. The reason is
// the engine's, either way.
func (f Fate) shortfall(want *Want) (fault, reason string) {
	switch {
	case f.Result.Outcome == report.OutcomeInvalidPolicy && want.Outcome != string(report.OutcomeInvalidPolicy):
		return "The policy is refused.", f.Result.Summary
	case !f.hasOutcome(want.Outcome):
		return f.outcomeFault(want.Outcome), f.Result.Summary
	case want.Decision != "" && f.Admission.Decision != want.Decision:
		return decisionFault(f.Admission.Decision), f.decisionReason()
	case want.Status != "" && f.Status() != want.Status:
		return instead(ruleWords(want.Of)+" gives", "give", f.Status(), want.Status), f.reason()
	case want.Reported != "" && f.Reported() != want.Reported:
		return instead("a policy report gets", "get", f.Reported(), want.Reported), f.reportReason()
	case want.Warned != nil && *want.Warned != (len(f.Admission.Warnings) > 0):
		return warningFault(f.Admission.Warnings), f.decisionReason()
	case want.Says != "" && f.Result.Message == "":
		return "This request draws no message.", f.reason()
	case !strings.Contains(f.Result.Message, want.Says):
		return "The message does not hold " + report.Code(want.Says) + ".", "It reads “" + f.Result.Message + "”"
	case (want.Has != nil || want.Makes != nil) && want.Decision == "" && f.Admission.Decision == report.DecisionDenied:
		return decisionFault(report.DecisionDenied), f.decisionReason()
	}
	return f.valueFault(want), f.reasonFor(want)
}

func (f Fate) valueFault(want *Want) string {
	return cmp.Or(differing(f.Admission.Object, want.Has, "Afterwards"), f.madeFault(want.Makes))
}

func instead[Result statusOrEntry](opening, verb string, got, want Result) string {
	return report.Sentence(opening + " " + resultWords(got) + ", and should " + verb + " " + resultWords(want))
}

func (f Fate) reasonFor(want *Want) string {
	switch {
	case want.Reported != "":
		return f.reportReason()
	case want.Decision != "":
		return f.decisionReason()
	case want.Outcome != "" && want.Status == "":
		return f.Result.Summary
	}
	return f.reason()
}

func (f Fate) hasOutcome(want string) bool {
	switch want {
	case "":
		return true
	case Spared:
		return f.IsSpared()
	case string(report.OutcomeError):
		return f.Status() == report.StatusError
	}
	return string(f.Result.Outcome) == want
}

func (f Fate) outcomeFault(want string) string {
	switch {
	case f.Result.Outcome == report.OutcomeError || f.Result.Outcome == report.OutcomeUnknown:
		return "This request could not be judged."
	case want == string(report.OutcomeInvalidPolicy):
		return "The policy installs."
	case want == string(report.OutcomeError):
		return "This request does not end in an error."
	case f.Result.Outcome == report.OutcomeApplies:
		return "This request was wrongly caught."
	case want == string(report.OutcomeApplies):
		return "This request got through."
	}
	return "This request was spared in the wrong way: it " + outcomeClause(want, "") + "."
}

func decisionFault(got report.Decision) string {
	switch got {
	case report.DecisionAllowed:
		return "This request was let in."
	case report.DecisionDenied:
		return "This request was denied."
	default:
		return "Only a cluster could tell whether this request gets in."
	}
}

func warningFault(warnings []string) string {
	if len(warnings) == 0 {
		return "This request draws no warning."
	}
	return "This request draws a warning."
}

func (f Fate) madeFault(want *[]Made) string {
	if want == nil {
		return ""
	}
	titles := f.Made()
	for _, made := range *want {
		at := slices.Index(titles, made.Title)
		if at < 0 {
			return "This request does not lead to " + report.Code(made.Title) + "."
		}
		if fault := differing(f.Admission.Generated[at], made.Has, "In "+report.Code(made.Title)+","); fault != "" {
			return fault
		}
	}
	for _, title := range titles {
		if !slices.ContainsFunc(*want, func(made Made) bool { return made.Title == title }) {
			return "This request wrongly leads to " + report.Code(title) + "."
		}
	}
	return ""
}

// differing describes the first of the values that the object does not have.
func differing(object any, values []Value, opening string) string {
	if values == nil {
		return ""
	}
	object = plain(object)
	for _, value := range values {
		if got := search(object, value.Path); got != value.JSON {
			return opening + " `" + value.Path + "` is " + valueWords(got) + ", and should be " + valueWords(value.JSON) + "."
		}
	}
	return ""
}

// ValueAt is what a JMESPath expression gives for an object, as JSON. What is absent is null.
func ValueAt(object any, path string) string { return search(plain(object), path) }

func search(plainObject any, path string) string {
	expression, err := jmespath.Parse(path)
	if err != nil {
		panic("practice: " + path + ": " + err.Error())
	}
	value, err := jmespath.New(jmespath.Host{}).Search(expression, plainObject, jmespath.NewBudget())
	if err != nil {
		return "null" // Kyverno's JMESPath fails on a key that is absent
	}
	return asJSON(value)
}

// plain gives a value the types of encoding/json.
func plain(value any) (converted any) {
	_ = json.Unmarshal([]byte(asJSON(value)), &converted) // it was written just now
	return converted
}
