package agreement

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"whymatch/engine/report"
)

func compareAdmissions(c Case, r report.Report) *Difference {
	for request, want := range c.Admissions {
		if want == nil {
			continue
		}
		if d := compareAdmission(*want, r, request); d != nil {
			d.Subject = fmt.Sprintf("request %d", request)
			return d
		}
	}
	return nil
}

func compareAdmission(want Admission, r report.Report, request int) *Difference {
	if request >= len(r.Admissions) {
		return &Difference{Kind: "the engine has no admission", Want: string(want.Decision), Got: firstError(r.Problems)}
	}
	got := r.Admissions[request]
	if want.Decision != "" && want.Decision != got.Decision {
		return &Difference{Kind: fmt.Sprintf("Kyverno: %s; the engine: %s", want.Decision, got.Decision), Want: cmp.Or(want.Kubectl, want.Message), Got: got.Summary}
	}
	if want.Object != nil {
		if d := compareObjects(want.Object, got.Object); d != nil {
			return d
		}
	}
	if want.Generated != nil {
		if d := compareGenerated(want.Generated, got.Generated); d != nil {
			return d
		}
	}
	if want.Decision == report.DecisionAllowed && want.Warnings != nil && *want.Warnings != len(got.Warnings) {
		return &Difference{Kind: "the number of warnings differs", Want: strconv.Itoa(*want.Warnings), Got: strings.Join(got.Warnings, "; ")}
	}
	denials := want.denials()
	isQuotable := want.isQuotable()
	for _, denial := range denials {
		result := denial.findIn(r.Results, request)
		if d := compareDenial(denial, result); d != nil {
			return d
		}
		isQuotable = isQuotable && result.Status == report.StatusFail
	}
	if isQuotable && steadyMessage(want.Message) != steadyMessage(got.Message) {
		return &Difference{Kind: "what kubectl prints differs", Want: want.Message, Got: got.Message}
	}
	return nil
}

var (
	violationInCEL = regexp.MustCompile(`denied the request: Policy \S+ failed: |' denied request: `)
	errorInCEL     = regexp.MustCompile(`Policy \S+ error: |failed to |resulted in error|compilation|cost budget`)
)

// isQuotable reports whether the message may tell only of violations. An error is in the words of some library.
func (a Admission) isQuotable() bool {
	return a.Message != "" && len(a.denials()) > 0 || violationInCEL.MatchString(a.Message) && !errorInCEL.MatchString(a.Message)
}

// denials are given, or read from the list that ends the message of a validating webhook.
func (a Admission) denials() []Denial {
	_, list, _ := strings.Cut(a.Message, "due to the following policies")
	var byPolicy map[string]map[string]string
	if a.DeniedBy != nil || yaml.Unmarshal([]byte(list), &byPolicy) != nil {
		return a.DeniedBy
	}
	var denials []Denial
	for _, policy := range slices.Sorted(maps.Keys(byPolicy)) {
		for _, rule := range slices.Sorted(maps.Keys(byPolicy[policy])) {
			denials = append(denials, Denial{policy, rule, byPolicy[policy][rule]})
		}
	}
	return denials
}

// findIn returns the zero result if the rule has none.
func (d Denial) findIn(results []report.Result, request int) report.Result {
	i := slices.IndexFunc(results, func(r report.Result) bool {
		return r.Request == request && path.Base(r.Policy) == d.Policy && r.Rule == d.Rule
	})
	if i < 0 {
		return report.Result{}
	}
	return results[i]
}

// compareDenial accepts any wording for an error, since Kyverno prints those of its libraries.
func compareDenial(want Denial, got report.Result) *Difference {
	kind := "a rule that denies neither fails nor breaks"
	switch {
	case got.Status == report.StatusError, got.Outcome == report.OutcomeError:
		return nil
	case got.Status != report.StatusFail:
	case want.Message == "", steadyMessage(want.Message) == steadyMessage(got.Message):
		return nil
	default:
		kind = "the message of a denial differs"
	}
	return &Difference{Kind: kind, Want: fmt.Sprintf("%s %s: %q", want.Policy, want.Rule, want.Message), Got: answerOf(got).describe(got.Summary)}
}
