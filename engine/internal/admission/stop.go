package admission

import (
	"cmp"
	"strconv"
	"strings"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// turn is one time that a writer gets the object.
type turn struct {
	*report.Writer
	// when tells the API server's later turns apart.
	when string
}

var (
	apiServer = &report.Writer{Kind: report.WriterAPIServer, Name: "API server"}

	onArrival        = turn{Writer: apiServer}
	afterPatch       = turn{apiServer, " as defaults of the patched object"}
	onSecondRound    = turn{apiServer, " from its plugins"}
	beforeValidation = turn{apiServer, " before validation"}
)

func newStop(change *yamlnode.Change, by turn, again, withDiff bool) report.Stop {
	var counts tally
	counts.add(change, "", by == onArrival)
	stop := report.Stop{By: *by.Writer, Summary: counts.String() + by.when, Again: again}
	if withDiff {
		stop.Diff = diffOf(change)
	}
	return stop
}

// tally counts changes by what they are, in the order in which each first turns up.
type tally []count

type count struct {
	sign, noun string
	number     int
}

func (t *tally) add(change *yamlnode.Change, parent string, areDefaults bool) {
	name, _ := change.Key.(string)
	inside := change.Inside
	if change.Before == nil && kube.Nouns[parent] == "" && (change.After.Kind() == yamlnode.Map || kube.Nouns[name] != "") {
		inside = addedParts(change.After)
	}
	for _, inner := range inside {
		t.add(inner, name, areDefaults)
	}
	noun := cmp.Or(kube.Nouns[parent], "field")
	switch {
	case len(inside) > 0:
	case change.Before == nil && areDefaults:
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
