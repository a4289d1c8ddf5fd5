package agreement

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"whymatch/engine/report"
)

// compareResults returns nil if the report holds exactly the answers that the case expects, in any order.
func compareResults(c Case, r report.Report) *Difference {
	if c.Expect == nil && c.Invalid == "" {
		return nil
	}
	missing := slices.Clone(c.Expect)
	var unexpected []report.Result
	for _, result := range r.Results {
		if i := slices.IndexFunc(missing, answerOf(result).satisfies); i >= 0 {
			missing = slices.Delete(missing, i, i+1)
		} else {
			unexpected = append(unexpected, result)
		}
	}
	switch {
	case len(unexpected) > 0:
		got := answerOf(unexpected[0])
		var want Answer
		if i := slices.IndexFunc(missing, got.hasSubjectOf); i >= 0 {
			want = missing[i]
		}
		return mismatch{want, got, c.reasonFor(want), unexpected[0].Summary}.difference(c)
	case len(missing) > 0:
		return mismatch{missing[0], Answer{}, c.reasonFor(missing[0]), firstError(r.Problems)}.difference(c)
	}
	return nil
}

func answerOf(r report.Result) Answer {
	return Answer{Request: r.Request, Policy: r.Policy, Rule: r.Rule, Outcome: r.Outcome, Delivery: r.Delivery, Status: r.Status, Message: r.Message}
}

// satisfies compares the status and the message only if they are expected.
func (a Answer) satisfies(want Answer) bool {
	if want.Outcome == "" {
		return a.hasSubjectOf(want)
	}
	return a.hasSubjectOf(want) && a.Outcome == want.Outcome && a.Delivery == want.Delivery &&
		(want.Status == "" || a.Status == want.Status) &&
		(want.Message == "" || steadyMessage(a.Message) == steadyMessage(want.Message))
}

func (a Answer) hasSubjectOf(other Answer) bool {
	return a.Request == other.Request && a.Policy == other.Policy && a.Rule == other.Rule
}

func (a Answer) subject() string {
	return strings.TrimSpace(fmt.Sprintf("request %d, %s %s", a.Request, a.Policy, a.Rule))
}

func (a Answer) verdict() string {
	switch {
	case a.Outcome == "":
		return "no result"
	case a.Delivery == "":
		return string(a.Outcome)
	}
	return strings.TrimSpace(fmt.Sprintf("%s (%s) %s", a.Outcome, a.Delivery, a.Status))
}

func (a Answer) describe(reason string) string {
	if a.Message == "" {
		return fmt.Sprintf("%s. %s", a.verdict(), reason)
	}
	return fmt.Sprintf("%s: %q. %s", a.verdict(), a.Message, reason)
}

// reasonFor is Kyverno's message about the result, or about refusing its policy.
func (c Case) reasonFor(want Answer) string {
	prefix := want.subject() + ": "
	if want.Outcome == report.OutcomeInvalidPolicy {
		prefix = want.Policy + " refused"
	}
	for _, message := range c.Kyverno {
		if _, reason, found := strings.Cut(message, prefix); found {
			return reason
		}
	}
	return ""
}

func firstError(problems []report.Problem) string {
	for _, p := range problems {
		if p.Severity == report.SeverityError {
			return p.Message
		}
	}
	return ""
}

// mismatch is a result on which the two sides differ. An answer is zero if its side has no such result.
type mismatch struct {
	want, got                     Answer
	kyvernosReason, enginesReason string
}

func (m mismatch) difference(c Case) *Difference {
	kind := m.kind()
	if c.Invalid != "" {
		kind = "the oracle cannot read the scenario: " + gist(c.Invalid)
	}
	return &Difference{
		Kind:    kind,
		Subject: cmp.Or(m.want, m.got).subject(),
		Want:    m.want.describe(m.kyvernosReason),
		Got:     m.got.describe(m.enginesReason),
	}
}

func (m mismatch) kind() string {
	switch {
	case m.want.Outcome != m.got.Outcome:
		return m.kindOfOutcome()
	case m.want.Delivery != m.got.Delivery:
		return fmt.Sprintf("Kyverno: %s; the engine: %s", m.want.Delivery, m.got.Delivery)
	case m.want.Status == m.got.Status:
		return "the message differs"
	}
	reason := ""
	if m.want.Status == report.StatusError {
		reason = m.kyvernosReason
	}
	return strings.TrimSpace(fmt.Sprintf("Kyverno: status %s; the engine: %s. %s", m.want.Status, m.got.Status, gist(reason)))
}

func (m mismatch) kindOfOutcome() string {
	want := cmp.Or(m.want.Outcome, "no result")
	got := cmp.Or(m.got.Outcome, "no result")
	reason := ""
	// A refusal or an error names its cause; other reasons mostly repeat the scenario.
	switch {
	case m.got.Outcome == "":
		want = "a result"
		reason = m.enginesReason
	case want == report.OutcomeInvalidPolicy:
		got = "accepted"
		reason = m.kyvernosReason
	case got == report.OutcomeInvalidPolicy:
		want = "accepted"
		reason = m.enginesReason
	case got == report.OutcomeError:
		reason = m.enginesReason
	}
	return strings.TrimSpace(fmt.Sprintf("Kyverno: %s; the engine: %s. %s", want, got, gist(reason)))
}
