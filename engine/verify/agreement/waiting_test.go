package agreement

import (
	"testing"

	"whymatch/engine/report"
)

func TestOnlyABodyThatIsNotRunMayBeUnknown(t *testing.T) {
	r := report.Report{
		Results:    []report.Result{{Outcome: "applies", Status: "unknown"}},
		Admissions: []report.Admission{{Decision: "unknown"}},
	}
	for body, want := range map[string]Waiting{"podSecurity": {Statuses: 1, Decisions: 1}, "validate": {}, "": {}} {
		c := Case{
			Expect:     []Answer{{Outcome: "applies", Status: "fail", Body: body}},
			Admissions: []*Admission{{Decision: "denied"}},
		}
		answerable, waiting := SetAside(c, r)
		agrees := Compare(answerable, r) == nil
		if waiting != want || agrees != (want.Statuses > 0) {
			t.Errorf("%q: %+v wait, and agreement is %t", body, waiting, agrees)
		}
		if Compare(c, r) == nil {
			t.Errorf("%q: the case itself has changed", body)
		}
	}
}

func TestARuleBehindAnUnrunBodyWaitsToo(t *testing.T) {
	r := report.Report{Results: []report.Result{{Rule: "a", Outcome: "applies", Status: "unknown"}, {Rule: "b", Outcome: "applies", Status: "fail"}}}
	for outcome, wantsAgreement := range map[report.Outcome]bool{"not-reached": true, "skipped": false} {
		c := Case{Expect: []Answer{{Rule: "a", Outcome: "applies", Status: "pass", Body: "podSecurity"}, {Rule: "b", Outcome: outcome}}}
		answerable, _ := SetAside(c, r)
		if d := Compare(answerable, r); (d == nil) != wantsAgreement {
			t.Errorf("%s: got %v", outcome, d)
		}
	}
}
