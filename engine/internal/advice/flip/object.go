package flip

import (
	"slices"
	"strings"

	"whymatch/engine/internal/admission"
	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/kubetype"
	"whymatch/engine/internal/base/plausible"
	"whymatch/engine/internal/base/show"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// attempt is the move for a plan. If it changes the object, it has no clause, and intended is what is to come of that.
type attempt struct {
	move
	intended *yamlnode.Node
}

// isCarriedOut is false where an edit has done more than it should, as through a YAML alias.
func (a attempt) isCarriedOut(from, next *position) bool {
	if next.request.Resource.Title() != from.request.Resource.Title() {
		return false
	}
	for i, r := range from.loaded.Requests {
		if r != from.request && yamlnode.Compare(r.Node, next.loaded.Requests[i].Node) != nil {
			return false
		}
	}
	if a.intended == nil {
		return true
	}
	old := from.request.Written("oldObject")
	keepsOld := old == from.request.WrittenSubject() && from.request.Object == nil || yamlnode.Compare(old, next.request.Written("oldObject")) == nil
	return keepsOld && yamlnode.Compare(a.intended, next.request.WrittenSubject()) == nil
}

// isOfObject leaves out the name and the namespace, which a request has in several places.
func isOfObject(change report.Change) bool {
	path := show.PlainPath(change.Path)
	return len(change.Path) > 1 && change.Path[0] == "object" && path != "object.metadata.name" && path != "object.metadata.namespace"
}

// attempts turns plans into edits, while the position's nodes still hold.
func (se *search) attempts(p *position, plans []plan) (attempts []attempt) {
	add := func(m move, intended *yamlnode.Node) {
		isKnown := slices.ContainsFunc(attempts, func(a attempt) bool { return slices.Equal(a.edits, m.edits) })
		if !isKnown && len(m.edits) > 0 {
			attempts = append(attempts, attempt{m, intended})
		}
	}
	written, judged := p.request.WrittenSubject(), se.judgedObject(p)
	t := kubetype.Of(p.request.Kind)
	misfits := plausible.Misfits(t, written)
	mayHaveAlias := strings.Contains(p.loaded.Request, "&")
	for _, changes := range withPlausible(plans, judged) {
		if len(attempts) >= se.probes {
			break
		}
		intended := written
		// Backwards, so that a removal moves no item that is still to be changed.
		for _, change := range slices.Backward(changes) {
			if !isOfObject(change) {
				add(p.withChange(plain(change)), nil)
			} else if path := asWritten(change.Path[1:], judged, written); path != nil {
				intended = withValue(intended, path, change.Value)
			}
		}
		if difference := yamlnode.Compare(written, intended); difference != nil && plausible.Misfits(t, intended) <= misfits {
			part := innermost(difference)
			add(move{edits: edit.Replace(part.Before, part.After)}, intended)
			if mayHaveAlias {
				add(move{edits: edit.Replace(written, intended)}, intended) // this one writes aliases out
			}
		}
	}
	return attempts
}

// withPlausible puts a real image, or a real choice such as a pull policy, before one that a CEL check has made up.
func withPlausible(plans []plan, object *yamlnode.Node) (all []plan) {
	for _, changes := range plans {
		first := changes[0]
		if text, isText := first.Value.(string); isText && isOfObject(first) {
			now := object
			for _, step := range first.Path[1:] {
				now = now.Child(step)
			}
			name, _ := first.Path[len(first.Path)-1].(string)
			for _, value := range (plausible.Field{Name: name, Now: now}).RealValues(text) {
				all = append(all, slices.Concat(plan{{Path: first.Path, Value: value}}, changes[1:]))
			}
		}
		all = append(all, changes)
	}
	return all
}

func plain(change report.Change) report.Change {
	if node, isNode := change.Value.(*yamlnode.Node); isNode {
		change.Value = node.Value()
	}
	return change
}

// judgedObject is the object as validations see it, which the paths of changes are about.
func (se *search) judgedObject(p *position) *yamlnode.Node {
	mutating := map[*rule.Document]bool{}
	for _, r := range p.loaded.Rules {
		mutating[r.Document] = mutating[r.Document] || r.Definition.Type() == policy.Mutate
	}
	rules := slices.DeleteFunc(slices.Clone(p.loaded.Rules), func(r *rule.Rule) bool { return !mutating[r.Document] })
	options := se.options
	options.Explain = false
	if object := admission.Admit(rules, p.request, p.loaded.Begin(options)).Object; object != nil {
		return yamlnode.From(object)
	}
	return p.request.Subject()
}

// appended is the index of an item that is to be added.
const appended = -1

// asWritten finds a path of the judged object in the written one, where a mutation may have moved an
// item. It returns nil for an item that the user has not written.
func asWritten(path []any, judged, written *yamlnode.Node) []any {
	path = slices.Clone(path)
	for i, step := range path {
		judged = judged.Child(step)
		if _, isIndex := step.(int); isIndex {
			switch name := judged.Get("name").Str(); {
			case judged == nil:
				path[i] = appended
			case name != "" && written.Child(step).Get("name").Str() != name:
				path[i] = slices.IndexFunc(written.Items(), func(item *yamlnode.Node) bool { return item.Get("name").Str() == name })
			}
			if judged != nil && written.Child(path[i]) == nil {
				return nil
			}
		}
		written = written.Child(path[i])
	}
	return path
}

// withValue takes a map or a list away with its last entry, since the API server would keep some that are empty.
func withValue(object *yamlnode.Node, path []any, value any) *yamlnode.Node {
	if value != nil {
		return object.WithAt(path, yamlnode.From(value))
	}
	node := object
	cut := len(path)
	for i, step := range path {
		if node.Len() > 1 || i == 0 {
			cut = i + 1
		}
		if node = node.Child(step); node == nil {
			return object
		}
	}
	return object.WithAt(path[:cut], nil)
}

// innermost is the smallest written part that holds all of a difference.
func innermost(difference *yamlnode.Change) *yamlnode.Change {
	if inside := difference.Inside; len(inside) == 1 && inside[0].Before != nil && inside[0].After != nil {
		return innermost(inside[0])
	}
	return difference
}
