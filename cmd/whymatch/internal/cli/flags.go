package cli

import (
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"whymatch/engine/report"
)

// AddNow adds --now. Without it, the time is that of the start.
func AddNow(flags *pflag.FlagSet, now *time.Time) {
	*now = time.Now()
	flags.Func("now", "the `TIME` that time functions see, such as 2026-01-31T12:00:00Z", func(text string) (err error) {
		if *now, err = time.Parse(time.RFC3339, text); err != nil {
			return errors.New("it must be an RFC 3339 time such as 2030-01-31T12:00:00Z")
		}
		return nil
	})
}

// AddAsWritten adds --as-written.
func AddAsWritten(flags *pflag.FlagSet, asWritten *bool) {
	flags.BoolVar(asWritten, "as-written", false, "leave out all that the API server adds, as Kyverno's CLI does")
}

// AddIncludeSecrets adds --include-secrets.
func AddIncludeSecrets(flags *pflag.FlagSet, include *bool) {
	flags.BoolVar(include, "include-secrets", false, "print secrets as they are, and not as placeholders")
}

// AddExclude adds --exclude.
func AddExclude(flags *pflag.FlagSet, globs *[]string) {
	flags.StringArrayVar(globs, "exclude", nil, "leave out the files and folders that fit a `GLOB`, such as '**/tests'; can be repeated")
}

// Vocabulary is the words that a flag or an expectation can have.
type Vocabulary struct {
	// Noun has its article: "an outcome".
	Noun  string
	Words []string
}

// The words of an answer, in the order in which lists show them.
var (
	Outcomes = vocabulary("an outcome", report.OutcomeApplies, report.OutcomeNotMatched, report.OutcomeExcluded,
		report.OutcomeNotSent, report.OutcomeFiltered, report.OutcomeSkipped, report.OutcomeExcepted,
		report.OutcomeNotReached, report.OutcomeUnknown, report.OutcomeError, report.OutcomeInvalidPolicy)
	Statuses = vocabulary("a status", report.StatusFail, report.StatusPass, report.StatusError, report.StatusSkip,
		report.StatusNone, report.StatusUnknown)
	Decisions = vocabulary("a decision", report.DecisionDenied, report.DecisionAllowed, report.DecisionUnknown)
)

func vocabulary[Word ~string](noun string, words ...Word) Vocabulary {
	v := Vocabulary{Noun: noun}
	for _, word := range words {
		v.Words = append(v.Words, string(word))
	}
	return v
}

// Check names the first word that is not in the vocabulary.
func (v Vocabulary) Check(words ...string) error {
	for _, word := range words {
		if !slices.Contains(v.Words, word) {
			return Usage("%s is not %s. Use one of: %s.", report.Code(word), v.Noun, strings.Join(v.Words, ", "))
		}
	}
	return nil
}
