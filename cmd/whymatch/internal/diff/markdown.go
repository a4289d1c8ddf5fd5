package diff

import (
	"cmp"
	"regexp"
	"strings"

	"whymatch/cmd/whymatch/internal/input"
	"whymatch/cmd/whymatch/internal/term"
	"whymatch/engine/report"
)

const (
	// GitHub takes a comment of at most this many characters. Bytes are never fewer.
	longestComment = 65_536
	// reserve is room for the headings, and for the sentences that say what was cut.
	reserve = 1_500
	// A list shows this many items, and folds the rest.
	mostUnfolded = 8
)

// part is a list under a heading.
type part struct {
	heading string
	items   []string
}

func (p *part) add(item string) { p.items = append(p.items, item) }

func markdownOf(f *findings) string {
	remarkItem := func(r report.Remark) string { return "- " + prose(r.Text) + place(f.sideOf(r), r.At) + "\n" }
	missed := part{heading: "Not read"}
	for _, sentence := range f.missed {
		missed.add("- " + prose(sentence) + "\n")
	}
	policies := part{heading: "Policies"}
	for _, change := range f.Policies {
		policies.add(remarkItem(change.Remark))
	}
	resources := part{heading: "Given requests"}
	for _, group := range alike(f.resources) {
		resources.add(resourceItem(group))
	}
	derived := part{heading: "Derived requests"}
	for i, p := range f.derived {
		derived.add(derivedItem(i+1, p))
	}
	searches := part{heading: "Searched"}
	for _, search := range f.Searches {
		searches.add(remarkItem(search.Remark))
	}
	gaps := part{heading: "Not explored"}
	for _, gap := range f.Gaps {
		gaps.add(remarkItem(gap))
	}
	parts := []part{missed, policies, resources, derived, searches, gaps, notesOf(f)}
	return "### whymatch diff\n\n**" + f.verdict() + "**\n" + fitted(parts, longestComment-reserve)
}

func notesOf(f *findings) part {
	notes := part{heading: "Notes"}
	for _, sentence := range f.leftOut {
		notes.add("- Left out: " + prose(sentence) + "\n")
	}
	if line := f.foldedLine(); line != "" {
		notes.add("- " + prose(line) + "\n")
	}
	if f.holdsSecrets && f.differs() {
		notes.add("- " + prose(secretsLine) + "\n")
	}
	return notes
}

// fitted takes items from each part in turn for as long as there is room, so that a long one cannot push out the others.
func fitted(parts []part, room int) string {
	shown := make([]int, len(parts))
	for hasGrown := true; hasGrown; {
		hasGrown = false
		for i, p := range parts {
			if shown[i] < len(p.items) && len(p.items[shown[i]]) <= room {
				room -= len(p.items[shown[i]])
				shown[i]++
				hasGrown = true
			}
		}
	}
	var out strings.Builder
	for i, p := range parts {
		if len(p.items) == 0 {
			continue
		}
		unfolded := min(shown[i], mostUnfolded)
		out.WriteString("\n#### " + p.heading + "\n\n" + strings.Join(p.items[:unfolded], ""))
		if rest := p.items[unfolded:shown[i]]; len(rest) > 0 {
			out.WriteString("\n" + details(term.Number(len(rest))+" more", strings.Join(rest, "")))
		}
		if cut := len(p.items) - shown[i]; cut > 0 {
			out.WriteString("\n_" + term.Count(cut, "more item") + " did not fit in a comment. `whymatch diff` prints them all._\n")
		}
	}
	return out.String()
}

// mostTitles keeps one group of requests from filling the comment.
const mostTitles = 50

func resourceItem(group []placed) string {
	first := group[0]
	title := func(p placed) string { return code(p.Request.Title) + place(p.sides[after], p.Request.At) }
	var body strings.Builder
	for _, r := range first.Rules {
		body.WriteString(ruleItem(r) + indented(reasonItems(first, r)))
	}
	body.WriteString(consequenceItems(first))
	if others := group[1:]; len(others) > 0 {
		var list strings.Builder
		for _, p := range others[:min(len(others), mostTitles)] {
			list.WriteString("- " + title(p) + "\n")
		}
		if cut := len(others) - mostTitles; cut > 0 {
			list.WriteString("- and " + term.Number(cut) + " more, which `whymatch diff` prints\n")
		}
		body.WriteString("\n" + details("The same for "+term.Count(len(others), "more request"), list.String()))
	}
	return "- " + title(first) + ": **" + course(first.Difference) + "**\n" + indented(body.String())
}

func derivedItem(number int, p placed) string {
	var body strings.Builder
	for _, phrase := range p.Derived.Scope {
		body.WriteString("- " + prose(phrase) + "\n")
	}
	body.WriteString("- Example: " + prose(example(p.Difference)) + "\n")
	for i, r := range p.Rules {
		if i > 0 {
			body.WriteString(ruleItem(r))
		}
		body.WriteString(indented(reasonItems(p, r)))
	}
	body.WriteString(consequenceItems(p))
	if p.Derived.Request != "" {
		body.WriteString("\n" + details("Request "+term.Number(number)+" as YAML", fenced("yaml", linesOf(p.Derived.Request))))
	}
	return ruleItem(p.Rules[0]) + indented(body.String())
}

func ruleItem(r report.RuleDifference) string {
	return "- " + prose(ruleName(r)) + ": **" + effects(r) + "**\n"
}

func reasonItems(p placed, r report.RuleDifference) string {
	return "- old: " + prose(r.Old.Reason) + place(p.sides[before], r.Old.At) + "\n- new: " + prose(r.New.Reason) + place(p.sides[after], r.New.At) + "\n"
}

var diffSigns = map[report.DiffMark]string{report.DiffAdded: "+", report.DiffRemoved: "-"}

// A longer diff is folded.
const longestOpenDiff = 12

func consequenceItems(p placed) (items string) {
	switch {
	case isExplainedByRules(p.Difference) || p.Old.Summary == "":
	case p.Old.Summary == p.New.Summary:
		items = "- With all the policies, on both sides: " + prose(p.Old.Summary) + "\n"
	default:
		items = "- With all the policies:\n  - old: " + prose(p.Old.Summary) + "\n  - new: " + prose(p.New.Summary) + "\n"
	}
	for _, object := range p.Objects {
		var lines []string
		for _, line := range object.Diff {
			lines = append(lines, cmp.Or(diffSigns[line.Mark], " ")+" "+line.Text)
		}
		block := fenced("diff", lines)
		if len(lines) > longestOpenDiff {
			block = details(term.Count(len(lines), "line"), block)
		}
		items += "- " + prose(object.Title) + ":\n\n" + indented(block)
	}
	return items
}

// details takes only words of our own for its summary, where Markdown has no meaning and HTML has.
func details(summary, body string) string {
	return "<details><summary>" + summary + "</summary>\n\n" + body + "\n</details>\n\n"
}

func indented(block string) string {
	var out strings.Builder
	for line := range strings.Lines(block) {
		if line != "\n" {
			out.WriteString("  ")
		}
		out.WriteString(line)
	}
	return out.String()
}

func place(in input.Input, at report.Range) string {
	if where := in.Locate(at).String(); where != "" {
		return " (" + code(where) + ")"
	}
	return ""
}

// fenceFor is a run of backticks that a text does not have.
func fenceFor(text, shortest string) string {
	for strings.Contains(text, shortest) {
		shortest += "`"
	}
	return shortest
}

func code(text string) string {
	text = term.Inert(text)
	fence := fenceFor(text, "`")
	if len(fence) > 1 {
		text = " " + text + " "
	}
	return fence + text + fence
}

func fenced(language string, lines []string) string {
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(term.Inert(line) + "\n")
	}
	fence := fenceFor(text.String(), "```")
	return fence + language + "\n" + text.String() + fence + "\n"
}

// GitHub makes a link or a mention of such a word even if its marks are escaped. In a code span it does not.
var (
	linkable = regexp.MustCompile(`\S*(?:@|://|www\.|#\d)\S*`)
	markup   = regexp.MustCompile("[\\\\`*_\\[\\]<>&|~$!#]|^[-+=]|:\\w+:")
)

// prose is one of the engine's sentences. Its values stay code spans, and nothing else in it has a meaning.
func prose(sentence string) string {
	var out strings.Builder
	for _, span := range term.Spans(strings.ReplaceAll(sentence, "\n", " ")) {
		if span.IsCode {
			out.WriteString(code(span.Text))
			continue
		}
		done := 0
		for _, at := range linkable.FindAllStringIndex(span.Text, -1) {
			out.WriteString(escaped(span.Text[done:at[0]]) + " " + code(span.Text[at[0]:at[1]]) + " ")
			done = at[1]
		}
		out.WriteString(escaped(span.Text[done:]))
	}
	return out.String()
}

func escaped(text string) string { return markup.ReplaceAllString(term.Inert(text), `\$0`) }
