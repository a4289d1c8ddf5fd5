package input

import (
	"regexp"
	"slices"
	"strings"

	"whymatch/cmd/whymatch/internal/cli"
	"whymatch/cmd/whymatch/internal/files"
	"whymatch/engine/report"
)

// The format that web/src/workspace/scenarioFile.ts writes.
var (
	formatLine   = regexp.MustCompile(`^# whymatch scenario, format (\d+)`)
	sectionLine  = regexp.MustCompile(`\n(?:---\n)?# whymatch: (policy|request|cluster)(?:\n|$)`)
	escapedLine  = regexp.MustCompile(`(?m)^#(#+ whymatch: )`)
	lineWithYAML = regexp.MustCompile(`(?m)^\s*[^\s#]`)
)

// asDownloaded reads a scenario that the page has downloaded, whose texts are not to be sorted again.
func asDownloaded(file files.File) (in Input, isDownloaded bool, err error) {
	format := formatLine.FindStringSubmatch(file.Text)
	if format == nil {
		return in, false, nil
	}
	if format[1] != "1" {
		return in, true, cli.Fail("%s: It is from a newer version of whymatch (format %s). Update whymatch.", file.Name, format[1])
	}
	text := strings.TrimSuffix(strings.ReplaceAll(file.Text, "\r\n", "\n"), "\n")
	headings := sectionLine.FindAllStringSubmatch(text, -1)
	sections := sectionLine.Split(text, -1)
	// YAML above the first of our comments would be lost, so such a file is sorted like any other.
	if headings == nil || lineWithYAML.MatchString(sections[0]) {
		return in, false, nil
	}
	in = Of(report.Scenario{})
	for i, heading := range headings {
		source := report.Source(heading[1])
		in.Scenario = in.Scenario.WithText(source, in.Scenario.Text(source)+escapedLine.ReplaceAllString(sections[i+1], "$1"))
	}
	lines := strings.Split(text, "\n")
	for _, source := range report.Sources {
		firstLine := slices.Index(lines, "# whymatch: "+string(source)) + 2
		in.Pieces = append(in.Pieces, wholePiece(file.Name, firstLine, source, in.Scenario.Text(source)))
	}
	return in, true, nil
}
