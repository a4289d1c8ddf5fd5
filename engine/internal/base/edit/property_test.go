package edit

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// author draws values, and writes them down in many ways with numbered comments.
type author struct {
	*rand.Rand
	comments int
}

var scalars = []any{"web", "kube-system", "*", "a # b", "two\nlines", "<😀>", "", "on", 7, true, nil}

func (a *author) value(depth int) *yamlnode.Node {
	switch kind := a.IntN(3); {
	case depth == 0 || kind == 0:
		return yamlnode.From(scalars[a.IntN(len(scalars))])
	case kind == 1:
		items := make([]*yamlnode.Node, a.IntN(4))
		for i := range items {
			items[i] = a.value(depth - 1)
		}
		return yamlnode.From(items)
	}
	return a.object(depth, a.IntN(4))
}

func (a *author) object(depth, fields int) *yamlnode.Node {
	n := yamlnode.Object()
	for range fields {
		n = n.With(string(rune('a'+a.IntN(6))), a.value(depth-1))
	}
	return n
}

// variation keeps most of a value.
func (a *author) variation(n *yamlnode.Node) *yamlnode.Node {
	if a.IntN(6) == 0 {
		return a.value(2)
	}
	switch n.Kind() {
	case yamlnode.List:
		items := []*yamlnode.Node{}
		for _, item := range n.Items() {
			choices := [][]*yamlnode.Node{{}, {item}, {a.variation(item)}, {a.value(1), item}, {item, a.value(1)}}
			items = append(items, choices[a.IntN(len(choices))]...)
		}
		return yamlnode.From(items)
	case yamlnode.Map:
		varied := a.object(2, a.IntN(2))
		for _, field := range n.Fields() {
			if a.IntN(4) > 0 {
				varied = varied.With(field.Name, a.variation(field.Value))
			}
		}
		return varied.With("z", []*yamlnode.Node{nil, a.value(1)}[a.IntN(2)])
	}
	return n
}

func (a *author) comment() string {
	if a.IntN(3) > 0 {
		return ""
	}
	a.comments++
	return fmt.Sprintf(" # note %d.", a.comments)
}

// block writes what follows a colon or a dash, through the end of its last line.
func (a *author) block(n *yamlnode.Node, indent string) string {
	switch {
	case strings.Contains(n.Str(), "\n"):
		return " |-" + a.comment() + indented("\n"+n.Str(), indent)
	case n.Len() == 0 || a.IntN(4) == 0:
		return " " + a.flow(n, indent) + a.comment()
	}
	return a.comment() + a.lines(n, indent)
}

func (a *author) lines(n *yamlnode.Node, indent string) (text string) {
	startLine := func() {
		if comment := a.comment(); comment != "" {
			text += "\n" + indent + comment[1:]
		}
		text += "\n" + indent
	}
	for _, item := range n.Items() {
		startLine()
		if below := a.lines(item, indent+"  "); below != "" && a.IntN(2) == 0 {
			text += "- " + strings.TrimLeft(below, "\n ")
		} else {
			text += "-" + a.block(item, indent+"  ")
		}
	}
	for _, field := range n.Fields() {
		startLine()
		if field.Value.Kind() == yamlnode.List && field.Value.Len() > 0 && a.IntN(3) == 0 {
			text += field.Name + ":" + a.lines(field.Value, indent)
		} else {
			text += field.Name + ":" + a.block(field.Value, indent+"  ")
		}
	}
	return text
}

func (a *author) flow(n *yamlnode.Node, indent string) string {
	if n.Len() == 0 {
		return yamlnode.Inline(n)
	}
	gap := func() string {
		if comment := a.comment(); comment != "" {
			return comment + "\n" + indent
		}
		return ""
	}
	var parts []string
	for _, item := range n.Items() {
		parts = append(parts, gap()+a.flow(item, indent))
	}
	if parts != nil {
		return "[" + strings.Join(parts, ", ") + gap() + "]"
	}
	for _, field := range n.Fields() {
		parts = append(parts, gap()+field.Name+": "+a.flow(field.Value, indent))
	}
	return "{" + strings.Join(parts, ", ") + gap() + "}"
}

// laidOut is JSON as a program prints it: indented by a step, or with none on one line.
func laidOut(text, step string) (string, error) {
	var out bytes.Buffer
	var err error
	if step == "" {
		err = json.Compact(&out, []byte(text))
	} else {
		err = json.Indent(&out, []byte(text), "", step)
	}
	return out.String(), err
}

// trial is an edit, and the value that it should give one node.
type trial struct {
	name         string
	edits        []report.Edit
	target, want *yamlnode.Node
}

func (a *author) trials(n *yamlnode.Node) []trial {
	varied := a.variation(n)
	other := a.value(2)
	parent := n.Parent()
	var trials []trial
	if parent != nil {
		trials = append(trials,
			trial{"Replace", Replace(n, varied), n, varied},
			trial{"Remove", Remove(n), parent, without(n)},
			trial{"Lift", Lift(n), parent, without(n)})
	}
	if name := n.Key().Str(); name != "" {
		trials = append(trials,
			trial{"Rename", Rename(n, "new"), parent, without(n).With("new", n)},
			trial{"AddBefore", AddBefore(n, "new", other), parent, parent.With("new", other)},
			trial{"Move in place", Move(n, parent, "new"), parent, without(n).With("new", yamlnode.Object(name, n))})
		if above := parent.Parent(); above.Kind() == yamlnode.Map {
			moved := above.With(parent.Key().Str(), without(n)).With("new", yamlnode.Object(name, n))
			trials = append(trials, trial{"Move up", Move(n, above, "new"), above, moved})
		}
	}
	if n.Kind() == yamlnode.List {
		trials = append(trials, trial{"Append", Append(n, other), n, yamlnode.From(append(slices.Clone(n.Items()), other))})
		if n.Key() != nil {
			trials = append(trials, trial{"NestList", NestList(n, "any"), n, yamlnode.Object("any", n)})
		}
	} else {
		trials = append(trials, trial{"Enlist", Enlist(n, ""), n, yamlnode.From([]*yamlnode.Node{n})})
	}
	if n.Kind() == yamlnode.Map {
		outer := yamlnode.Object("first", other, "in", yamlnode.Object("here", varied, "last", 1))
		trials = append(trials,
			trial{"Set", Set(n, []string{"new", "field"}, other), n, n.With("new", yamlnode.Object("field", other))},
			trial{"Wrap", Wrap(n, outer, "in", "here"), n, outer})
	}
	if n.Kind() == yamlnode.Map && n.Len() > 0 {
		trials = append(trials, trial{"AddLine", AddLine(n, "new: [A, B]"), n, n.With("new", []string{"A", "B"})})
	}
	return trials
}

var note = regexp.MustCompile(`# note \d+\.`)

// tryEdits makes every kind of edit of every node of a text, and passes each result that has the right value to check.
func (a *author) tryEdits(t *testing.T, text string, check func(edit string, n *yamlnode.Node, edited string) (fault string)) {
	t.Helper()
	root := yamlnode.Read(report.SourcePolicy, text).Objects[0]
	root.Walk(func(n *yamlnode.Node) {
		for _, tried := range a.trials(n) {
			edited := report.Scenario{Policy: text}.Apply(tried.edits).Policy
			want := rebuilt(root, tried.target, func() *yamlnode.Node { return tried.want })
			read := yamlnode.Read(report.SourcePolicy, edited)
			fault := check(tried.name, n, edited)
			if read.Unreadable || want.Len() > 0 && !same(read.Objects[0], want) {
				fault = "does not give " + yamlnode.Inline(want)
			}
			if fault != "" {
				t.Fatalf("%s at %+v %s:\n%s\n\nbecame\n\n%s", tried.name, n.Range(), fault, text, edited)
			}
		}
	})
}

const seeds = 60

func TestNoEditRepeatsACommentOrLosesOneOutsideWhatItRemoves(t *testing.T) {
	for seed := range uint64(seeds) {
		a := &author{Rand: rand.New(rand.NewPCG(seed, 0))}
		text := a.lines(a.object(4, 3), "")[1:] + []string{"", "\n"}[a.IntN(2)]
		a.tryEdits(t, text, func(edit string, n *yamlnode.Node, edited string) string {
			removes := slices.Contains([]string{"Remove", "Replace", "Wrap"}, edit) && isCollection(n)
			for i, line := range strings.Split(text, "\n") {
				mayGo := removes && gone{n}.hasCommentOn(i+1)
				for _, comment := range note.FindAllString(line, -1) {
					if count := strings.Count(edited, comment); count > 1 || count == 0 && !mayGo {
						return "changes " + comment
					}
				}
			}
			return ""
		})
	}
}

func TestEveryEditKeepsJSONAndItsLayout(t *testing.T) {
	for seed := range uint64(seeds) {
		a := &author{Rand: rand.New(rand.NewPCG(seed, 0))}
		step := []string{"", "    ", "\t"}[seed%3]
		compact, _ := json.Marshal(a.object(4, 3).Value())
		text, _ := laidOut(string(compact), step)
		a.tryEdits(t, text, func(_ string, _ *yamlnode.Node, edited string) string {
			switch printed, err := laidOut(edited, step); {
			case err != nil:
				return "is not JSON"
			case printed != edited:
				return "changes the layout"
			}
			return ""
		})
	}
}
