package flip

import (
	"slices"
	"strconv"
	"strings"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/show"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// A title names this many changes, and counts the rest.
const mostNamed = 3

// fact is a clause about some named items, or with none about the object: "`app` had a `readinessProbe`".
type fact struct {
	owners []string
	// field is set if the clause is about a part of them: "the `image` of `app` were `nginx:1.27`".
	field, predicate string
}

type facts []fact

// describe says how the request differs after a status flip.
func describe(start, found *position) string {
	clauses := slices.DeleteFunc(slices.Clone(found.clauses), func(clause string) bool { return clause == "" })
	var all facts
	if len(clauses) < len(found.clauses) {
		all.gather(yamlnode.Compare(start.request.WrittenSubject(), found.request.WrittenSubject()), "", nil)
	}
	for i, f := range all {
		if i > 0 && f.continues(all[i-1]) {
			clauses = append(clauses, strings.TrimPrefix(f.predicate, "had "))
		} else {
			clauses = append(clauses, f.clause())
		}
	}
	switch others := len(clauses) - mostNamed; {
	case others == 1:
		clauses[mostNamed] = "one more field were changed"
	case others > 1:
		clauses = append(clauses[:mostNamed], strconv.Itoa(others)+" more fields were changed")
	}
	return report.Join(clauses, "and")
}

// continues reports whether a fact can do without its subject and its verb. After "had no",
// that would read as a second thing that is lacking.
func (f fact) continues(previous fact) bool {
	isClear := strings.HasPrefix(f.predicate, "had no ") || !strings.HasPrefix(previous.predicate, "had no ")
	sharesVerb := strings.HasPrefix(f.predicate, "had ") && strings.HasPrefix(previous.predicate, "had ")
	return isClear && sharesVerb && f.field == previous.field && slices.Equal(f.owners, previous.owners)
}

func cut(names []string) []string {
	if others := len(names) - mostNamed; others > 1 {
		return append(names[:mostNamed:mostNamed], strconv.Itoa(others)+" others")
	}
	return names
}

func (f fact) clause() string {
	owner := report.Join(cut(f.owners), "and")
	switch {
	case f.field != "" && owner != "":
		return "the " + f.field + " of " + owner + " " + f.predicate
	case f.field != "":
		return f.field + " " + f.predicate
	case owner != "":
		return owner + " " + f.predicate
	}
	return "the object " + f.predicate
}

// gather walks a difference. The path starts at the owner, which is the innermost item that has a name.
func (all *facts) gather(c *yamlnode.Change, owner string, path []any) {
	switch whole := show.PlainPath(path); {
	case c == nil || owner == "" && (whole == "metadata.name" || whole == "metadata.namespace"): // their moves have clauses
	case c.Inside != nil:
		all.gatherInside(c, owner, path)
	case c.Before.IsNull() && c.After.Len() > 0 && c.After.Kind() == yamlnode.Map && (c.After.Len() == 1 || isLabels(path)) && !strings.HasSuffix(whole, "Probe"):
		for _, field := range c.After.Fields() {
			all.gather(&yamlnode.Change{After: field.Value}, owner, append(slices.Clip(path), field.Name))
		}
	case c.After == nil && len(c.Before.Fields()) == 1 && isLabels(path):
		field := c.Before.Fields()[0]
		all.gather(&yamlnode.Change{Before: field.Value}, owner, append(slices.Clip(path), field.Name))
	default:
		all.add(owner, factOf(c, path))
	}
}

func (all *facts) gatherInside(c *yamlnode.Change, owner string, path []any) {
	inside := c.Inside
	if len(inside) == 2 && inside[0].Key == inside[1].Key { // one item goes, and another takes its place
		all.gather(yamlnode.Compare(inside[0].Before, inside[1].After), owner, append(slices.Clip(path), inside[0].Key))
		return
	}
	var removed []string
	for _, inner := range inside {
		_, isItem := inner.Key.(int)
		switch name := inner.After.Get("name").Str(); {
		case isItem && inner.After == nil:
			removed = append(removed, itemName(inner.Before))
		case isItem && inner.Before == nil:
			all.add(owner, fact{field: report.Code(show.PlainPath(path)), predicate: "also had " + show.Quote(inner.After.Value())})
		case isItem && name != "":
			all.gather(inner, ownerName(name, path, owner), nil)
		default:
			all.gather(inner, owner, append(slices.Clip(path), inner.Key))
		}
	}
	if removed != nil {
		all.add(owner, fact{field: report.Code(show.PlainPath(path)), predicate: "had no " + report.Join(cut(removed), "or")})
	}
}

// ownerName reads "`app`" for a container, and else "the variable `TZ` of `app`".
func ownerName(name string, list []any, outer string) string {
	name = report.Code(name)
	if noun := kube.Nouns[show.PlainPath(list[max(len(list)-1, 0):])]; noun != "" && noun != "container" {
		name = "the " + noun + " " + name
	}
	if outer == "" {
		return name
	}
	return name + " of " + outer
}

func itemName(item *yamlnode.Node) string {
	if name := item.Get("name").Str(); name != "" {
		return report.Code(name)
	}
	return show.Quote(item.Value())
}

func isLabels(path []any) bool {
	last := len(path) - 1
	return last > 0 && path[last-1] == "metadata" && (path[last] == "labels" || path[last] == "annotations")
}

func factOf(c *yamlnode.Change, path []any) fact {
	if len(path) > 0 && isLabels(path[:len(path)-1]) && c.After.Len() == 0 {
		noun := report.StepKind(strings.TrimSuffix(path[len(path)-2].(string), "s"))
		var value any
		if c.After != nil {
			value = show.Value(c.After.Value())
		}
		f := fact{predicate: strings.TrimSpace(labelClause("", noun, show.PlainPath(path[len(path)-1:]), value))}
		if path[0] == "spec" && slices.Contains(path, "template") {
			f.field = "the template"
		}
		return f
	}
	name := show.PlainPath(path)
	switch {
	case c.After == nil:
		return fact{predicate: "had no " + report.Code(name)}
	case !c.Before.IsNull():
		return fact{field: report.Code(name), predicate: "were " + show.Quote(c.After.Value())}
	case !strings.HasSuffix(name, "Probe"):
		return fact{predicate: "had " + report.Code(name+": "+show.Value(c.After.Value()))}
	}
	return fact{predicate: "had a " + report.Code(name)}
}

// add lets the owners that change alike share a clause.
func (all *facts) add(owner string, added fact) {
	if owner == "" {
		*all = append(*all, added)
		return
	}
	i := slices.IndexFunc(*all, func(f fact) bool { return f.owners != nil && f.field == added.field && f.predicate == added.predicate })
	if i < 0 {
		i = len(*all)
		*all = append(*all, added)
	}
	(*all)[i].owners = append((*all)[i].owners, owner)
}
