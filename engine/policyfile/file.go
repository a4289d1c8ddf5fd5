// Package policyfile finds the policies in a file of a repository, where they lie among templates,
// tests and other tools' files. It moves no text, so a problem's place and its fix fit the file.
package policyfile

import (
	"math"
	"slices"
	"strings"

	"whymatch/engine/internal/base/lazy"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
	"whymatch/engine/sorting"
)

// File is what a file holds for a linter. Its ranges are in the file, with the source "policy".
type File struct {
	// Texts are to be evaluated, each by itself: one for each broken document, and one with the rest.
	// What does not belong in one is blank lines there. A template has none.
	Texts     []string
	Documents []Document
	// Template is set if the file has policies that another tool must first render.
	Template *Template
	// Assertions counts the documents that only say what state a policy should be in.
	Assertions int
	// Nested counts the policies inside other resources, such as a Crossplane Object.
	Nested int
	// Secrets has the file's Secrets as YAML. A policy may repeat one of their values.
	Secrets string
	// Placeholders are the values that are filled in on the way to a cluster, such as `${NAME}`.
	Placeholders []report.Range
	Comments     []Comment
}

// Document is a policy, an exception, a fragment, or broken text that may be one of them.
type Document struct {
	report.Range
	Kind, Name string
	// Binds is the name of the policy that a binding is for.
	Binds string
	// RenderedFrom is the file that Helm's `# Source:` comment names.
	RenderedFrom string
	Broken       bool
	// Overwritten is set if a `---` is missing after the policy, so that the next resource's fields win.
	Overwritten bool
}

// Read takes a file apart. InChart says that it is among a Helm chart's templates.
func Read(file sorting.File, inChart bool) File {
	// A lone carriage return ends a line too.
	text := strings.NewReplacer("\r\n", "\r\n", "\r", "\n").Replace(file.Text)
	r := reader{file: file, inChart: inChart, lines: slices.Collect(strings.Lines(text))}
	r.kept = slices.Clone(r.lines)
	r.mayBePolicy = !file.Stray && !isOthersRules(text) || sorting.HasPolicyHeader(text)
	for _, s := range r.stretches(text) {
		if s.Unreadable {
			r.addBroken(s)
		} else {
			r.addObjects(s)
		}
		r.addPlaceholders(s)
	}
	switch {
	case r.Template != nil && !r.hasPolicy:
		return File{}
	case r.Template != nil:
		return File{Template: r.Template, Comments: r.comments()}
	case len(r.Documents) == 0:
		return File{Assertions: r.Assertions, Nested: r.Nested}
	}
	r.Texts = append(r.Texts, strings.Join(r.kept, ""))
	r.Comments = r.comments()
	return r.File
}

// DocumentAt returns the index of the document in which a range starts, or -1.
func (f File) DocumentAt(at report.Range) int {
	return slices.IndexFunc(f.Documents, func(d Document) bool { return d.Contains(at.Start()) })
}

type reader struct {
	File
	file    sorting.File
	inChart bool
	// lines are the file's, and kept those of the text that can be read.
	lines, kept []string
	// mayBePolicy says whether broken text counts. hasPolicy is set once a document shows that it is one.
	mayBePolicy, hasPolicy bool
	// quoted are the strings in which a `#` starts no comment.
	quoted []report.Range
}

// stretch is the lines from..to of a file, counted from 0, as they were read by themselves.
type stretch struct {
	yamlnode.Text
	from, to int
}

var documentMarker = lazy.Regexp(`^---\s*(#.*)?\s*$`)

// stretches is the whole file or, if that cannot be read, each document: one must not hide the others.
func (r *reader) stretches(text string) (all []stretch) {
	if whole := r.read(text); !whole.Unreadable {
		return []stretch{{whole, 0, len(r.lines)}}
	}
	from := 0
	for to := 1; to <= len(r.lines); to++ {
		if to == len(r.lines) || strings.HasPrefix(r.lines[to], "---") && documentMarker().MatchString(r.lines[to]) {
			all = append(all, stretch{r.read(strings.Join(r.lines[from:to], "")), from, to})
			from = to
		}
	}
	return all
}

func (r *reader) read(text string) yamlnode.Text {
	return (&yamlnode.Reader{Source: report.SourcePolicy, AnySize: r.file.AnySize}).Read(text)
}

func (r *reader) addObjects(s stretch) {
	moved := map[*yamlnode.Document]bool{}
	for _, object := range s.Objects {
		if document := object.Document(); !moved[document] {
			document.LinesAbove += s.from
			moved[document] = true
		}
		r.addQuoted(object)
		switch isPolicy := r.file.IsPolicy(object); {
		case isPolicy && !isAssertion(object), r.hidesPolicy(object):
			r.addPolicy(object)
			continue
		case isPolicy:
			r.Assertions++
		case object.Get("kind").Str() == "Secret":
			r.Secrets += "---\n" + yamlnode.YAML(object) + "\n"
		case r.mayBePolicy:
			r.Nested += countNested(object)
		}
		// An item of a List stays, since it may share its lines.
		if at := object.Range(); object.Parent() == nil {
			r.blank(at.Line-1, lastLine(at))
		}
	}
}

func (r *reader) addPolicy(object *yamlnode.Node) {
	at := object.Range()
	top := object.Document()
	d := Document{
		Range: at, Kind: object.Get("kind").Str(), Name: object.Get("metadata", "name").Str(),
		Binds: object.Get("spec", "policyName").Str(), RenderedFrom: r.renderedFrom(top.LinesAbove, top.Root.Range().Line),
		Overwritten: r.hidesPolicy(object),
	}
	r.Documents = append(r.Documents, d)
	r.hasPolicy = true
	switch {
	case d.RenderedFrom != "":
	case object.Parent() == nil:
		r.findTemplate(top.LinesAbove, lastLine(at), r.inChart)
	default:
		r.findTemplate(at.Line-1, lastLine(at), r.inChart)
	}
}

func (r *reader) addBroken(s stretch) {
	lines := r.lines[s.from:s.to]
	d := Document{Range: lineRange(s.from, s.to), Broken: true, RenderedFrom: r.renderedFrom(s.from, s.to)}
	// Helm prints no broken YAML, so a `# Source:` above it was copied into a template.
	r.findTemplate(s.from, s.to, true)
	r.hasPolicy = r.hasPolicy || startsPolicy(lines)
	if r.mayBePolicy {
		r.Documents = append(r.Documents, d)
		r.Texts = append(r.Texts, strings.Repeat("\n", s.from)+strings.Join(lines, ""))
	}
	r.blank(s.from, s.to)
}

func (r *reader) blank(from, to int) {
	for i := from; i < to; i++ {
		r.kept[i] = "\n"
	}
}

// lineRange covers the lines from..to, counted from 0, whatever their width.
func lineRange(from, to int) report.Range {
	return report.Range{Source: report.SourcePolicy, Line: from + 1, Column: 1, EndLine: to, EndColumn: math.MaxInt32}
}

func lastLine(at report.Range) int {
	if at.EndColumn == 1 {
		return at.EndLine - 1
	}
	return at.EndLine
}

// partOfLine is the range of the bytes from..to of the line with an index.
func partOfLine(index int, line string, from, to int) report.Range {
	return report.Range{Source: report.SourcePolicy, Line: index + 1, Column: report.Width(line[:from]) + 1, EndLine: index + 1, EndColumn: report.Width(line[:to]) + 1}
}
