package explain

import (
	"cmp"
	"slices"

	"whymatch/cmd/whymatch/internal/describe"
	"whymatch/cmd/whymatch/internal/input"
	"whymatch/cmd/whymatch/internal/term"
	"whymatch/engine/redact"
	"whymatch/engine/report"
)

const mostSecretsListed = 20

func lineOf(replaced redact.Replacement) report.Range {
	return report.Range{Source: replaced.Source, Line: replaced.Line}
}

// describeSecrets says what was left out.
func (end *ending) describeSecrets() []term.Line {
	var places []term.Line
	for _, replaced := range end.Replaced[:min(len(end.Replaced), mostSecretsListed)] {
		field := term.Inert(cmp.Or(replaced.Field, "comment or repeated key"))
		places = append(places, term.Hanging(field+describe.Placed(end.Real, "", lineOf(replaced))))
	}
	if rest := len(end.Replaced) - mostSecretsListed; rest > 0 {
		places = append(places, term.Hanging("and "+term.Number(rest)+" more"))
	}
	for _, source := range end.Withheld {
		places = append(places, term.Hanging("all of the "+string(source)+", which is not valid YAML and may hold one"))
	}
	return slices.Concat(
		[]term.Line{term.Prose(term.Styled(term.Bold, "Secrets are left out:"))},
		term.Indent(places...),
		[]term.Line{term.Prose(term.Sentence(end.effectOfSecrets() + "Add `--include-secrets` to keep them."))},
	)
}

func (end *ending) effectOfSecrets() string {
	switch {
	case end.results == 0:
		return ""
	case end.restsOnSecrets:
		return "The outcomes, statuses and decisions above are those of your text. Without its secrets, as in a link, the answer is not the same. "
	}
	return "The answer is the same without them. "
}

type secretsJSON struct {
	Replaced []placedReplacement `json:"replaced"`
	Withheld []report.Source     `json:"withheld"`
	// AnswerChanges is absent if there is no answer.
	AnswerChanges *bool `json:"answerChanges,omitempty"`
}

type placedReplacement struct {
	redact.Replacement
	input.Location
}

func (end *ending) secretsJSON() *secretsJSON {
	if !end.HoldsSecrets() {
		return nil
	}
	secrets := &secretsJSON{Replaced: []placedReplacement{}, Withheld: end.Withheld}
	for _, replaced := range end.Replaced {
		secrets.Replaced = append(secrets.Replaced, placedReplacement{replaced, end.Real.Locate(lineOf(replaced))})
	}
	if end.results > 0 {
		secrets.AnswerChanges = &end.restsOnSecrets
	}
	return secrets
}
