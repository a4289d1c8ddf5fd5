package lint

import (
	"encoding/json"

	"whymatch/cmd/whymatch/internal/term"
	"whymatch/engine/report"
)

// whose is the policy that a finding is in.
type whose struct {
	PolicyKind   string `json:"policyKind,omitempty"`
	Policy       string `json:"policy,omitempty"`
	RenderedFrom string `json:"renderedFrom,omitempty"`
}

func (f finding) whose() whose {
	return whose{f.document.Kind, f.document.Name, f.document.RenderedFrom}
}

func printJSON(out outcome) {
	problems := make([]json.RawMessage, len(out.findings))
	for i, f := range out.findings {
		problems[i] = f.in.JSON(struct {
			report.Problem
			whose
		}{f.Problem, f.whose()})
	}
	term.PrintJSON(struct {
		Version   int               `json:"version"`
		Files     int               `json:"files"`
		Problems  []json.RawMessage `json:"problems"`
		LeftOut   []string          `json:"leftOut"`
		Hidden    []string          `json:"hidden"`
		Templates int               `json:"templates"`
		Excluded  []string          `json:"excluded"`
		Disabled  int               `json:"disabled"`
		Fixed     []fixedFile       `json:"fixed"`
	}{report.Version, out.linted, problems, sentencesOf(out.leftOut), out.found.Hidden, out.templates, out.excluded, out.disabled, append([]fixedFile{}, out.fixed...)})
}
