package explain

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"

	"whymatch/cmd/whymatch/internal/answer"
	"whymatch/cmd/whymatch/internal/input"
	"whymatch/cmd/whymatch/internal/term"
	"whymatch/engine/report"
)

// jsonFormat prints the report. Its results go out as they come, since there can be millions.
type jsonFormat struct {
	admissions, requests []json.RawMessage
	// items counts those of the list that is open.
	items     int
	isStarted bool
	// isDense is set for many results, which get one line each.
	isDense bool
}

func (*jsonFormat) mostInDetail() int { return 20 }

func (f *jsonFormat) add(b *batch) {
	if !f.isStarted {
		f.isStarted = true
		fmt.Fprintf(term.Out(), "{\n  \"version\": %d,\n  \"target\": %q,\n  \"results\": [", report.Version, report.Target)
	}
	for position, index := range b.shown {
		result := answer.Explained{Result: b.Report.Results[index]}
		if b.explained != nil {
			result = b.explained[position]
		}
		f.isDense = b.explained == nil
		result.Request += b.firstRequest
		f.item(b.JSON(result))
	}
	for i, request := range b.Report.Requests {
		f.requests = append(f.requests, b.JSON(request))
		f.admissions = append(f.admissions, b.JSON(b.Report.Admissions[i]))
	}
}

func (f *jsonFormat) end(end *ending) {
	f.closeList()
	var problems, rules []json.RawMessage
	for _, problem := range end.problems {
		problems = append(problems, problem.in.JSON(problem.Problem))
	}
	for _, rule := range end.rules {
		rules = append(rules, end.Printable.JSON(rule))
	}
	f.list("problems", problems)
	f.list("admissions", f.admissions)
	f.list("requests", f.requests)
	f.list("rules", rules)
	f.fields(struct {
		NamedRule  *int            `json:"namedRule,omitempty"`
		Unreadable []report.Source `json:"unreadable,omitempty"`
		LeftOut    []string        `json:"leftOut"`
		Secrets    *secretsJSON    `json:"secrets,omitempty"`
		Link       string          `json:"link,omitempty"`
	}{end.namedRule, end.unreadable, end.Real.LeftOut, end.secretsJSON(), end.link})
}

func (f *jsonFormat) list(name string, items []json.RawMessage) {
	fmt.Fprintf(term.Out(), "\n  %q: [", name)
	for _, item := range items {
		f.item(item)
	}
	f.closeList()
}

func (f *jsonFormat) item(value json.RawMessage) {
	separator := ","
	if f.items == 0 {
		separator = ""
	}
	f.items++
	if !f.isDense {
		value = indented(value, "    ")
	}
	term.PrintEncoded(separator + "\n    " + string(value))
}

func (f *jsonFormat) closeList() {
	if f.items > 0 {
		fmt.Fprint(term.Out(), "\n  ")
	}
	fmt.Fprint(term.Out(), "],")
	f.items = 0
}

// fields ends the report with the fields of a struct.
func (*jsonFormat) fields(last any) {
	object := string(indented(input.Marshal(last), ""))
	term.PrintEncoded(strings.TrimPrefix(object, "{") + "\n")
}

func indented(value json.RawMessage, margin string) []byte {
	var out bytes.Buffer
	_ = json.Indent(&out, value, margin, "  ") // it fails only on what is not JSON
	return out.Bytes()
}
