package admission

import (
	"cmp"
	"strconv"
	"strings"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

func newStop(change *yamlnode.Change, writer *report.Writer, again, withDiff bool) report.Stop {
	var counts tally
	counts.add(change, "", writer)
	stop := report.Stop{By: *writer, Summary: counts.String(), Again: again}
	if withDiff {
		stop.Diff = diffOf(change)
	}
	return stop
}

// nouns say what the items of a list or the fields of a map are.
var nouns = map[string]string{
	"labels": "label", "annotations": "annotation", "containers": "container", "initContainers": "init container",
	"volumes": "volume", "volumeMounts": "mount", "tolerations": "toleration", "env": "variable", "ports": "port",
}

// tally counts changes by what they are, in the order in which each first turns up.
type tally []count

type count struct {
	sign, noun string
	number     int
}

func (t *tally) add(change *yamlnode.Change, parent string, writer *report.Writer) {
	name, _ := change.Key.(string)
	inside := change.Inside
	if change.Before == nil && nouns[parent] == "" && (change.After.Kind() == yamlnode.Map || nouns[name] != "") {
		inside = addedParts(change.After)
	}
	for _, inner := range inside {
		t.add(inner, name, writer)
	}
	noun := cmp.Or(nouns[parent], "field")
	switch {
	case len(inside) > 0:
	case change.Before == nil && writer.Kind == report.WriterAPIServer:
		t.count("+", "default")
	case change.Before == nil:
		t.count("+", noun)
	case change.After == nil:
		t.count("−", noun)
	default:
		t.count("~", noun)
	}
}

func addedParts(n *yamlnode.Node) (parts []*yamlnode.Change) {
	for _, field := range n.Fields() {
		parts = append(parts, &yamlnode.Change{Key: field.Name, After: field.Value})
	}
	for _, item := range n.Items() {
		parts = append(parts, &yamlnode.Change{After: item})
	}
	return parts
}

func (t *tally) count(sign, noun string) {
	for i := range *t {
		if counted := &(*t)[i]; counted.sign == sign && counted.noun == noun {
			counted.number++
			return
		}
	}
	*t = append(*t, count{sign, noun, 1})
}

// String reads "+2 labels, 1 field changed".
func (t tally) String() string {
	parts := make([]string, len(t))
	for i, counted := range t {
		parts[i] = strconv.Itoa(counted.number) + " " + counted.noun
		if counted.number > 1 {
			parts[i] += "s"
		}
		if counted.sign == "~" {
			parts[i] += " changed"
		} else {
			parts[i] = counted.sign + parts[i]
		}
	}
	return strings.Join(parts, ", ")
}
