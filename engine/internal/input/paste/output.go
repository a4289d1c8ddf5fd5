package paste

import (
	"encoding/json"
	"slices"
	"strings"

	"whymatch/engine/internal/input/request"
	"whymatch/engine/report"
)

// output is something that a command prints.
type output struct {
	// The text has one of marks, and a line that has one of starts at its beginning.
	marks, starts []string
	message       string
}

const pasteTheManifest = "and it does not hold the request. Paste the manifest that you applied."

var outputs = []output{
	{
		marks: []string{"/LIVE-", "/MERGED-"}, starts: []string{"diff -u", "--- /", "+++ /"},
		message: "This is the output of `kubectl diff`, which shows only the lines that change. Paste the whole manifest as `object`, " +
			"and the output of `kubectl get -o yaml` as `oldObject`, under `operation: UPDATE`.",
	},
	{
		marks: []string{"Labels: ", "Namespace: "}, starts: []string{"Name: "},
		message: "This is the output of `kubectl describe`, which is for reading and leaves fields out. Paste the output of `kubectl get -o yaml` for the same object.",
	},
	{
		marks:   []string{"denied the request", "denied request", " was blocked due to the following policies"},
		starts:  []string{"Error", "error", "admission webhook ", "The ", "for: ", "resource "},
		message: "This is the message with which a request was denied, " + pasteTheManifest,
	},
	{
		marks: []string{"Warning: "}, starts: []string{"Warning: policy ", "Warning: Policy ", "Warning: Validation failed for "},
		message: "This is a policy's warning from `kubectl`, " + pasteTheManifest,
	},
}

const dumpMessage = "This is a `dumpPayload` line in Kyverno's text format. Paste the JSON that follows `" + request.KeyLogged +
	"=`, or have Kyverno log in JSON (`features.logging.format: json`)."

func isDump(line string) bool {
	return !strings.HasPrefix(line, "{") && strings.Contains(line, "admission request dump") && strings.Contains(line, request.KeyLogged)
}

func findOutput(source report.Source, text string) (Found, bool) {
	candidates := slices.DeleteFunc(slices.Clone(outputs), func(o output) bool {
		return !slices.ContainsFunc(o.marks, func(mark string) bool { return strings.Contains(text, mark) })
	})
	// A copy from a chat or a log can be indented as a whole. What is indented further may be a string's.
	first := strings.TrimLeft(text, "\r\n\uFEFF")
	margin := first[:len(first)-len(strings.TrimLeft(first, " \t"))]
	number, offset := 0, 0
	for whole := range strings.Lines(text) {
		number++
		line := strings.TrimRight(whole, "\r\n")
		at := func() report.Range {
			return report.Range{Source: source, Line: number, Column: 1, EndLine: number, EndColumn: report.Width(line) + 1}
		}
		if isDump(line) {
			return Found{Problem: withLoggedRequest(report.Error(Code, at(), dumpMessage), line)}, true
		}
		content := strings.TrimPrefix(strings.TrimPrefix(line, "\uFEFF"), margin)
		for _, o := range candidates {
			if slices.ContainsFunc(o.starts, func(start string) bool { return strings.HasPrefix(content, start) }) {
				return Found{Problem: report.Error(Code, at(), o.message), words: text[offset:]}, true
			}
		}
		offset += len(whole)
	}
	return Found{}, false
}

// withLoggedRequest offers the part of a log line that is the request.
func withLoggedRequest(problem report.Problem, line string) report.Problem {
	_, rest, _ := strings.Cut(line, request.KeyLogged+"=")
	var logged json.RawMessage
	if json.NewDecoder(strings.NewReader(rest[max(strings.IndexByte(rest, '{'), 0):])).Decode(&logged) != nil {
		return problem
	}
	return problem.WithFix("Keep", "only the request", report.Edit{Range: problem.Range, Text: `{"` + request.KeyLogged + `": ` + string(logged) + "}"})
}
