package sorting

import (
	"iter"
	"slices"
	"strconv"
	"strings"
	"sync"

	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/report"
)

// File is a YAML or JSON file.
type File struct {
	Name string `json:"name"`
	Text string `json:"text"`
	// Into is the text for a file whose documents could all go in more than one.
	Into report.Source `json:"into,omitempty"`
	// Placed is set if the file was given as that text, and is not to fill another.
	Placed bool `json:"placed,omitempty"`
	// Stray is set for a file that only happens to be in a folder. It may be any tool's, so it
	// counts only if it shows what it is.
	Stray bool `json:"stray,omitempty"`
	// AnySize lifts the limit on its length, and gives each of many requests a piece of its own.
	AnySize bool `json:"-"`
}

func (f File) read(source report.Source) yamlnode.Text {
	reader := yamlnode.Reader{Source: source, AnySize: f.AnySize}
	return reader.Read(f.Text)
}

// longText is the length from which a file is not held in memory as nodes all at once.
const longText = 256 << 10

func (f File) readings() iter.Seq[yamlnode.Text] {
	if f.AnySize && len(f.Text) > longText {
		return yamlnode.Objects(report.SourceRequest, f.Text)
	}
	return slices.Values([]yamlnode.Text{f.read(report.SourceRequest)})
}

// Batch is how many requests are judged in one call, where there are many.
const Batch = 25

// Piece says which lines of a file became which lines of a text.
type Piece struct {
	File   string        `json:"file"`
	Line   int           `json:"line"`
	Source report.Source `json:"source"`
	AtLine int           `json:"atLine"`
	Lines  int           `json:"lines"`
	// Documents counts the objects in it.
	Documents int `json:"-"`
}

// PolicyFiles let the engine's sentences name a file and its line.
func PolicyFiles(pieces []Piece) (named report.Files) {
	for _, piece := range pieces {
		if piece.Source == report.SourcePolicy {
			named = append(named, report.File{Name: piece.File, Line: piece.Line, AtLine: piece.AtLine})
		}
	}
	return named
}

// Sorted is the scenario that some files make.
type Sorted struct {
	Scenario report.Scenario `json:"scenario"`
	Pieces   []Piece         `json:"pieces"`
	// LeftOut has a sentence for each document that belongs in no text.
	LeftOut []string `json:"leftOut"`
	// Missed are those of LeftOut that were probably meant to count, so that a check cannot pass.
	Missed []string `json:"missed"`
}

// part is a stretch of a file whose documents all have one role.
type part struct {
	File
	line, documents int
	role            role
	// kind is set if the part is one document. isResource says that it could be sent to a cluster.
	kind       string
	isResource bool
}

// Sort puts each document in the text that its kind belongs in. A Namespace, a ConfigMap, a binding
// or a CRD is what the cluster knows if there are other requests, and a request if there are none
// or if a policy could select its kind. What a policy plainly clones, targets or takes as a parameter
// is the cluster's too. Where the files have no policy, the one given counts for both.
func Sort(files []File, presentPolicy string) Sorted {
	parts := partsOfAll(files, selection{})
	var policies []File
	for _, p := range parts {
		if p.role == policyRole {
			policies = append(policies, p.File)
		}
	}
	if policies == nil {
		policies = []File{{Text: presentPolicy}}
	}
	selected := sync.OnceValue(func() selection { return selectionOf(policies) })
	if slices.ContainsFunc(parts, mayBeNeeded) && selected().needs != nil {
		parts = partsOfAll(files, selected())
	}
	hasRequests := slices.ContainsFunc(parts, func(p part) bool { return p.role == requestRole })
	s := sorter{Sorted: Sorted{Pieces: []Piece{}, LeftOut: []string{}, Missed: []string{}}, texts: map[role][]string{}, lines: map[role]int{}}
	for _, p := range parts {
		switch {
		case p.role == eitherRole && !hasRequests:
			s.add(p, requestRole)
		case p.role == eitherRole, p.role == clusterRole && p.isResource:
			s.add(p, clusterRole)
			if hasRequests && selected().mayTake(p.kind) {
				s.add(p, requestRole)
			}
		case p.role.isText():
			s.add(p, p.role)
		default:
			s.leaveOut(p)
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
	text := strings.TrimSuffix(p.Text, "\n") + "\n"
	lines := strings.Count(text, "\n")
	s.Pieces = append(s.Pieces, Piece{File: p.Name, Line: p.line, Source: report.Source(to), AtLine: s.lines[to] + 1, Lines: lines, Documents: p.documents})
	s.texts[to] = append(s.texts[to], text)
	s.lines[to] += lines + 1 // and the separator
}

func (s *sorter) leaveOut(p part) {
	what := "is no policy, request or Kubernetes resource"
	isMissed := !p.Stray
	switch p.role {
	case toolRole:
		what = "is a " + report.Code(p.kind) + ", which is for another tool"
		isMissed = false
	case reportRole:
		what = "is a " + report.Code(p.kind) + ", which holds results and not the object that they are about"
	case brokenRole:
		what = "is not valid YAML, or is a template"
		isMissed = true
	case misplacedRole:
		what = "does not belong in " + strings.ToUpper(string(p.Into))
		isMissed = p.Into == report.SourceRequest || p.Into == report.SourcePolicy && !p.Stray
	}
	sentence := report.Code(p.Name+":"+strconv.Itoa(p.line)) + " " + what + "."
	s.LeftOut = append(s.LeftOut, sentence)
	if isMissed {
		s.Missed = append(s.Missed, sentence)
	}
}

// mayBeNeeded is true of a resource in a file that was not given as one of the texts.
func mayBeNeeded(p part) bool { return !p.Placed && (p.role == requestRole || p.role == eitherRole) }

func partsOfAll(files []File, selected selection) []part {
	return collect.FlatMap(files, func(f File) []part { return partsOf(f, selected) })
}

func partsOf(f File, selected selection) []part {
	readings := f.readings()
	hint := f.hintOfAll(readings)
	var parts []part
	for read := range readings {
		if read.Unreadable {
			return []part{{File: f, line: 1, role: f.roleOfBrokenText()}}
		}
		for _, object := range read.Objects {
			parts = append(parts, f.partOf(object, hint, selected))
		}
	}
	whole := part{File: f, line: 1, documents: len(parts)}
	has := func(wanted func(part) bool) bool { return slices.ContainsFunc(parts, wanted) }
	switch {
	case len(parts) == 0:
		return nil
	case f.Placed && !f.Stray && !has(func(p part) bool { return p.role == role(f.Into) || p.role == eitherRole }):
		// The engine says best what is wrong with a file that has nothing for its place.
		whole.role = role(f.Into)
	case f.AnySize && len(parts) > Batch && parts[0].role == requestRole:
		return parts
	case parts[0].role.isText() && !has(func(p part) bool { return p.role != parts[0].role || p.role == clusterRole && p.isResource }):
		// A file that goes to one text stays exactly as it is.
		whole.role = parts[0].role
	default:
		return parts
	}
	return []part{whole}
}

func (f File) partOf(object *yamlnode.Node, hint role, selected selection) part {
	p := part{File: f, documents: 1, role: f.roleOf(object, hint), kind: object.Get("kind").Str()}
	if mayBeNeeded(p) && hint != requestRole && selected.isNeeded(object) {
		p.role = clusterRole
	}
	p.isResource = p.kind != "" && !cluster.IsForCLI(object) && hint != clusterRole && (!f.Placed || f.Into != report.SourceCluster)
	p.Text, p.line = TextOf(object)
	return p
}

func (f File) hintOfAll(readings iter.Seq[yamlnode.Text]) role {
	for read := range readings {
		if f.hint(read.Objects) == noRole {
			return noRole
		}
	}
	return f.hint(nil)
}

// TextOf returns a document with the comments above it, or an item of a List, and its first line.
func TextOf(object *yamlnode.Node) (string, int) {
	if !standsAlone(object) {
		return yamlnode.YAML(object) + "\n", object.Range().Line
	}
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

// standsAlone is false for an item whose kind a typed list says, or that has an alias of another item's value.
func standsAlone(object *yamlnode.Node) bool {
	if kind := object.Get("kind"); kind != nil && !kind.IsWritten() {
		return false
	}
	whole := object.Range()
	alone := true
	if object.Parent() != nil {
		object.Walk(func(n *yamlnode.Node) { alone = alone && (!n.IsWritten() || whole.Contains(n.Range())) })
	}
	return alone
}
