package transfer

import (
	"slices"
	"strconv"
	"strings"

	"whymatch/engine/internal/doc"
	"whymatch/engine/report"
)

// File is a YAML or JSON file.
type File struct {
	Name string `json:"name"`
	Text string `json:"text"`
	// Into is the text for a file whose documents could all go in more than one.
	Into report.Source `json:"into,omitempty"`
	// Stray is set for a file that only happens to be in a folder. It may be any tool's, so neither
	// its name nor a key such as `exclude` makes it a policy.
	Stray bool `json:"stray,omitempty"`
}

// Piece says which lines of a file became which lines of a text.
type Piece struct {
	File   string        `json:"file"`
	Line   int           `json:"line"`
	Source report.Source `json:"source"`
	AtLine int           `json:"atLine"`
	Lines  int           `json:"lines"`
}

// Sorted is the scenario that some files make.
type Sorted struct {
	Scenario report.Scenario `json:"scenario"`
	Pieces   []Piece         `json:"pieces"`
	// LeftOut has a sentence for each document that belongs in no text.
	LeftOut []string `json:"leftOut"`
}

// part is a stretch of a file whose documents all have one role.
type part struct {
	file, text string
	line       int
	role       role
	kind       string
}

// Sort puts each document in the text that its kind belongs in. A Namespace, a ConfigMap, a binding
// or a CRD is what the cluster knows if there are other requests, and a request if there are none
// or if a policy names its kind.
func Sort(files []File) Sorted {
	var parts []part
	for _, file := range files {
		parts = append(parts, partsOf(file)...)
	}
	hasRequests := slices.ContainsFunc(parts, func(p part) bool { return p.role == requestRole })
	named := namedKinds(parts)
	s := sorter{Sorted: Sorted{Pieces: []Piece{}, LeftOut: []string{}}, texts: map[role][]string{}, lines: map[role]int{}}
	for _, p := range parts {
		place := report.Code(p.file + ":" + strconv.Itoa(p.line))
		switch p.role {
		case noRole:
			s.LeftOut = append(s.LeftOut, place+" is no policy, request or Kubernetes resource.")
		case toolRole:
			s.LeftOut = append(s.LeftOut, place+" is a "+report.Code(p.kind)+", which is for another tool.")
		case eitherRole:
			if hasRequests {
				s.add(p, clusterRole)
			}
			if !hasRequests || named[p.kind] || named[strings.ToLower(p.kind)+"s"] {
				s.add(p, requestRole)
			}
		default:
			s.add(p, p.role)
		}
	}
	for _, source := range report.Sources {
		s.Scenario = s.Scenario.WithText(source, strings.Join(s.texts[role(source)], "---\n"))
	}
	return s.Sorted
}

type sorter struct {
	Sorted
	texts map[role][]string
	lines map[role]int
}

func (s *sorter) add(p part, to role) {
	text := strings.TrimSuffix(p.text, "\n") + "\n"
	lines := strings.Count(text, "\n")
	s.Pieces = append(s.Pieces, Piece{File: p.file, Line: p.line, Source: report.Source(to), AtLine: s.lines[to] + 1, Lines: lines})
	s.texts[to] = append(s.texts[to], text)
	s.lines[to] += lines + 1 // and the separator
}

func partsOf(f File) []part {
	read := doc.Read(report.SourceRequest, f.Text)
	whole := part{file: f.Name, text: f.Text, line: 1, role: f.hint(read.Objects)}
	if read.Unreadable {
		whole.role = f.roleOfBrokenText()
		return []part{whole}
	}
	parts := make([]part, len(read.Objects))
	for i, object := range read.Objects {
		p := part{file: f.Name, role: roleOf(object), kind: object.Get("kind").Str()}
		if p.role == noRole || p.role == eitherRole && (whole.role == requestRole || whole.role == clusterRole) {
			p.role = whole.role
		}
		p.text, p.line = textOf(object)
		if f.Stray && p.kind == "" && !kyvernoVersion().MatchString(p.text) {
			p.role = noRole
		}
		parts[i] = p
	}
	// A file that goes to one text stays exactly as it is.
	if len(parts) > 0 && slices.Contains(report.Sources, report.Source(parts[0].role)) &&
		!slices.ContainsFunc(parts, func(p part) bool { return p.role != parts[0].role }) {
		whole.role = parts[0].role
		return []part{whole}
	}
	return parts
}

// textOf returns a document with the comments above it, or an item of a List, and its first line.
func textOf(object *doc.Node) (string, int) {
	if object.Parent() != nil {
		return writtenBlock(object), object.Range().Line
	}
	var text strings.Builder
	first := object.Document().LinesAbove + 1
	for number := first; number <= object.Range().EndLine; number++ {
		line, _ := object.Line(number)
		text.WriteString(line + "\n")
	}
	return text.String(), first
}

// namedKinds collects the kinds and the plural resources that the policies list.
func namedKinds(parts []part) map[string]bool {
	named := map[string]bool{}
	for _, p := range parts {
		if p.role != policyRole {
			continue
		}
		for _, policy := range doc.Read(report.SourcePolicy, p.text).Objects {
			policy.Walk(func(n *doc.Node) {
				for _, name := range slices.Concat(n.Get("kinds").Strings(), n.Get("resources").Strings()) {
					named[name[strings.LastIndexByte(name, '/')+1:]] = true
				}
			})
		}
	}
	return named
}
