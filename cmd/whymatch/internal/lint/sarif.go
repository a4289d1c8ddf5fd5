package lint

import (
	"cmp"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"whymatch"
	"whymatch/cmd/whymatch/internal/files"
	"whymatch/engine/report"
)

// object is a part of a SARIF 2.1.0 log.
type object = map[string]any

var sarifLevels = map[report.Severity]string{report.SeverityError: "error", report.SeverityWarning: "warning", report.SeverityInfo: "note"}

func sarifOf(out outcome) object {
	var codes []string
	rules, results := []object{}, []object{}
	places := places{}
	for _, f := range out.findings {
		if !slices.Contains(codes, f.Code) {
			codes = append(codes, f.Code)
			rules = append(rules, sarifRule(f))
		}
		results = append(results, places.result(f, slices.Index(codes, f.Code)))
	}
	notes := []object{}
	for _, sentence := range slices.Concat(sentencesOf(out.leftOut), out.found.DescribeHidden()) {
		notes = append(notes, object{"level": "note", "message": sarifMessage(sentence)})
	}
	return object{
		"$schema": "https://json.schemastore.org/sarif-2.1.0.json",
		"version": "2.1.0",
		"runs": []object{{
			"tool":        object{"driver": object{"name": "whymatch", "version": whymatch.Version(), "rules": rules}},
			"invocations": []object{{"executionSuccessful": len(out.unwritten) == 0, "toolExecutionNotifications": notes}},
			"columnKind":  "utf16CodeUnits",
			"results":     results,
		}},
	}
}

// literal keeps text from becoming SARIF's placeholder, `{0}`, or its link, `[text](target)`.
var literal = strings.NewReplacer("{", "{{", "}", "}}", "](", `\](`)

func sarifMessage(text string) object { return object{"text": literal.Replace(text)} }

func sarifRule(first finding) object {
	title := strings.TrimSuffix(report.Sentence(strings.ReplaceAll(first.Code, "-", " ")), ".")
	help := cmp.Or(manual()[first.Code], title)
	opening, _, _ := strings.Cut(help, "\n\n")
	return object{
		"id":                   first.Code,
		"shortDescription":     object{"text": title},
		"fullDescription":      object{"text": strings.ReplaceAll(opening, "\n", " ")},
		"help":                 object{"text": help, "markdown": help},
		"defaultConfiguration": object{"level": sarifLevels[first.Severity]},
	}
}

// places remembers the URI of each file, and the template for each `# Source:`.
type places map[string]string

func (p places) result(f finding, ruleIndex int) object {
	message := f.Message
	if origin := f.origin(); origin != "" {
		message += " This is " + origin + "."
	}
	result := object{"ruleId": f.Code, "ruleIndex": ruleIndex, "level": sarifLevels[f.Severity], "message": sarifMessage(message), "properties": f.whose()}
	where := f.location()
	switch {
	case where.File == stdinName && f.document.RenderedFrom != "":
		// A line of the stream is no line of the template, so the result is about that file as a whole.
		result["locations"] = []object{sarifLocation(p.once(f.document.RenderedFrom, templateURI), sarifRegion(topOfFile, 1))}
		result["relatedLocations"] = []object{sarifLocation(uriOf(stdinName), sarifRegion(f.Range, where.Line))}
	default:
		uri := p.once(where.File, uriOf)
		result["locations"] = []object{sarifLocation(uri, sarifRegion(f.Range, where.Line))}
		if fixes := sarifFixes(f, uri); len(fixes) > 0 && where.File != stdinName {
			result["fixes"] = fixes
		}
	}
	return result
}

func (p places) once(name string, find func(string) string) string {
	if p[name] == "" {
		p[name] = find(name)
	}
	return p[name]
}

func sarifLocation(uri string, region object) object {
	return object{"physicalLocation": object{"artifactLocation": object{"uri": uri}, "region": region}}
}

// sarifRegion is a range that starts on a line of its file.
func sarifRegion(at report.Range, line int) object {
	return object{"startLine": line, "startColumn": at.Column, "endLine": line + at.EndLine - at.Line, "endColumn": at.EndColumn}
}

// sarifFixes leaves out those that would change the cluster's files.
func sarifFixes(f finding, uri string) (fixes []object) {
	for _, fix := range f.Fixes {
		if leavesPolicy(fix) {
			continue
		}
		var replacements []object
		for _, edit := range fix.Edits {
			inserted := strings.ReplaceAll(edit.Text, "\n", f.lineEnd)
			replacements = append(replacements, object{"deletedRegion": sarifRegion(edit.Range, edit.Line), "insertedContent": object{"text": inserted}})
		}
		fixes = append(fixes, object{
			"description":     sarifMessage(fix.Title),
			"artifactChanges": []object{{"artifactLocation": object{"uri": uri}, "replacements": replacements}},
		})
	}
	return fixes
}

// uriOf is relative to the top of the checkout, where code scanning starts, or else to the working folder.
func uriOf(name string) string {
	if name == stdinName {
		return "stdin"
	}
	here, path := files.Absolute("."), files.Absolute(name)
	base := cmp.Or(repositoryOf(here), here)
	if !isIn(base, path) {
		base = cmp.Or(repositoryOf(filepath.Dir(path)), base)
	}
	relative, err := filepath.Rel(base, path)
	if err != nil { // it is on another drive
		return (&url.URL{Scheme: "file", Path: "/" + filepath.ToSlash(path)}).String()
	}
	return (&url.URL{Path: filepath.ToSlash(relative)}).String()
}

// templateURI looks for the file of a `# Source:`, which starts with the chart's name and not with its folder.
func templateURI(source string) string {
	_, inChart, _ := strings.Cut(source, "/")
	for _, path := range []string{source, inChart} {
		for _, above := range []string{"", "*/", "*/*/", "*/*/*/"} {
			if found, _ := filepath.Glob(filepath.FromSlash(above + path)); len(found) == 1 {
				return uriOf(found[0])
			}
		}
	}
	return (&url.URL{Path: source}).String()
}
