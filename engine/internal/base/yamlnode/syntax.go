package yamlnode

import (
	"strconv"
	"strings"

	"whymatch/engine/report"
)

// plainWords puts the parser's commonest complaints in a form that says what to do.
var plainWords = [...]struct{ complaint, message string }{
	{"mapping values are not allowed", "A `: ` here starts a field inside a value. Line this key up with its neighbours, or put the value in quotes."},
	{"could not find expected ':'", "This line looks like a key, but no `: ` follows it. Add the colon and a space after it."},
	{"did not find expected key", "A line here does not line up with the keys around it, or text follows a closing quote. Check the indentation and the quotes."},
	{"did not find expected '-'", "A line here does not line up with the items of its list. Check the indentation."},
	{"did not find expected ',' or ']'", "A `[` here is not closed, or a comma is missing between its items."},
	{"did not find expected ',' or '}'", "A `{` here is not closed, or a comma is missing between its fields."},
	{"did not find expected node content", "A value is missing here, or a bracket is not closed."},
	{"unexpected end of stream", "A quote here is not closed."},
	{"unknown escape character", "A backslash between double quotes starts an escape. Double it, or use single quotes."},
	{"block sequence entries are not allowed", "A list item cannot start here. Put the `-` on a line of its own, or put the value in quotes."},
	{"did not find expected <document start>", "This is indented less than the first line of its document. Line them up, or put `---` between two documents."},
	{"did not find expected alphabetic or numeric", "A value that starts with `*` or `&` is an alias or an anchor to YAML. Put a wildcard in quotes: `\"*\"`."},
	{"unknown anchor", "A value that starts with `*` is an alias to YAML, and no anchor has this name. Put a wildcard in quotes: `\"*-prod\"`."},
	{"cannot start any token", "A value cannot start with this character. Put it in quotes."},
	{"control characters are not allowed", "The text holds a control character, as a terminal's colours or a file saved as UTF-16 do. Remove it, or save the file as UTF-8."},
}

// explain turns the parser's error into a problem that names the cause at its place.
func explain(d *Document, text string, err error) report.Problem {
	lines := strings.Split(text, "\n")
	complaint := strings.TrimPrefix(err.Error(), "yaml: ")
	failing := firstFailingLine(lines, complaint)
	if problem, found := knownCause(d.source, lines, failing); found {
		return problem
	}
	message := "This is not valid YAML: " + withoutLineNumber(complaint) + "."
	for _, words := range plainWords {
		if strings.Contains(complaint, words.complaint) {
			message = words.message
		}
	}
	line := strings.TrimRight(lines[failing], " \t\r")
	return report.Error(CodeSyntax, lineRange(d.source, failing, line, indentOf(line), len(line)), message)
}

// The most text that is parsed again to find the line of an error.
const searchBudget = 256 << 10

// firstFailingLine returns the index of the line to blame. The parser names the line on which the
// enclosing block began, or none, so this looks for the shortest start of the text that draws the
// same complaint.
func firstFailingLine(lines []string, complaint string) int {
	low, high := 0, len(lines)-1
	if number, _, found := strings.Cut(strings.TrimPrefix(complaint, "line "), ":"); found {
		named, _ := strconv.Atoi(number)
		low = min(max(named-1, 0), high)
	}
	for budget := searchBudget; low < high; {
		middle := (low + high) / 2
		start := strings.Join(lines[:middle+1], "\n") + "\n"
		budget -= len(start)
		if budget < 0 {
			break
		}
		if _, err := compose(start); err != nil && strings.HasSuffix(err.Error(), complaint) {
			high = middle
		} else {
			low = middle + 1
		}
	}
	for low > 0 && strings.TrimSpace(lines[low]) == "" {
		low--
	}
	return low
}

func withoutLineNumber(complaint string) string {
	if _, rest, found := strings.Cut(complaint, ": "); found && strings.HasPrefix(complaint, "line ") {
		return rest
	}
	return complaint
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }
