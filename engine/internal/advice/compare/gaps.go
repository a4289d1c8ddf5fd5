package compare

import (
	"cmp"
	"slices"
	"strings"

	"whymatch/engine/internal/advice/partition"
	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/lazy"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/pattern"
	"whymatch/engine/report"
)

// Trying objects can show that two rules differ, and never that they are the same. So each edit outside
// the selection is either shown by a difference, or is named.

// alteration is one place in which a pair is written differently.
type alteration struct {
	// field is the nearest key, and isItem is set for an item of the list there.
	field  string
	isItem bool
	// nodes has nil for a side that lacks it.
	nodes [2]*yamlnode.Node
}

// isComparable reports whether a pair's texts can be held against each other field by field.
func (p *pair) isComparable() bool { return p.versions() != nil }

// versions has each old rule with its new version, or is nil if they are not one to one, in one language and order.
func (p *pair) versions() (all [][2]*unit) {
	if len(p.units[before]) != len(p.units[after]) {
		return nil
	}
	var sorted [2][]*unit
	for i, units := range p.units {
		sorted[i] = slices.Clone(units)
		collect.Sort(sorted[i], func(a, b *unit) int { return a.rules[0].Index - b.rules[0].Index })
	}
	for i, old := range sorted[before] {
		now := sorted[after][i]
		if old.language() != now.language() || len(sorted[before]) > 1 && old.id() != now.id() {
			return nil
		}
		all = append(all, [2]*unit{old, now})
	}
	return all
}

// hasOtherLogic is false where only the selection or the action has changed.
func (p *pair) hasOtherLogic() bool {
	isOfLogic := func(a alteration) bool { return !slices.Contains(actionFields, a.field) }
	hasData := len(p.data[before])+len(p.data[after]) > 0
	return p.hasBothSides() && (!p.isComparable() || hasData || slices.ContainsFunc(p.alterations(), isOfLogic))
}

// alterations is for a pair that is comparable. It leaves out the selection, names and messages.
func (p *pair) alterations() (found []alteration) {
	for _, units := range p.versions() {
		for _, a := range alterationsOf(units) {
			if !slices.Contains(found, a) { // rules share their policy's settings
				found = append(found, a)
			}
		}
	}
	return found
}

func alterationsOf(units [2]*unit) (found []alteration) {
	var parts [2]*yamlnode.Node
	for i, u := range units {
		parts[i] = yamlnode.Object("rule", u.node)
		if !u.Policy.IsCEL() {
			parts[i] = parts[i].With("policy", u.Policy.Spec)
		}
		for _, d := range u.attached {
			parts[i] = parts[i].With(titleOf(d), d.Root.Get("spec"))
		}
	}
	whole := yamlnode.Compare(parts[before], parts[after])
	if whole == nil {
		return nil
	}
	for _, part := range whole.Inside {
		empty := yamlnode.Object()
		change := yamlnode.Compare(cmp.Or(part.Before, empty), cmp.Or(part.After, empty))
		if change == nil {
			continue
		}
		for _, inner := range change.Inside {
			if field, _ := inner.Key.(string); field != "name" && field != "rules" && !slices.Contains(selectingFields, field) {
				found = append(found, alterationsIn(inner, field, true)...)
			}
		}
	}
	return found
}

// alterationsIn takes a condition and a CEL expression as a whole. IsOwn is set where the keys are the policy language's.
func alterationsIn(change *yamlnode.Change, field string, isOwn bool) (found []alteration) {
	_, isItem := change.Key.(int)
	here := []alteration{{field, isItem, [2]*yamlnode.Node{change.Before, change.After}}}
	switch {
	case isOwn && slices.Contains(messageFields, field), field == "expression" && isSameExpression(change.Before.Str(), change.After.Str()):
		return nil
	case change.Inside == nil, isOwn && slices.Contains(actionFields, field):
		return here
	}
	for _, inner := range change.Inside {
		key, isField := inner.Key.(string)
		found = append(found, alterationsIn(inner, cmp.Or(key, field), isOwn && (!isField || slices.Contains(messageHolders, field)))...)
	}
	if found != nil && change.After.Has("operator") && change.After.Has("key") {
		return here
	}
	return found
}

var spaceOrText = lazy.Regexp(`'[^']*'|"[^"]*"|\s+`)

// isSameExpression looks past the way in which CEL is wrapped. Escapes, long quotes and comments would hide where a text ends.
func isSameExpression(a, b string) bool {
	if slices.ContainsFunc([]string{`\`, `'''`, `"""`, "//"}, func(mark string) bool { return strings.Contains(a+b, mark) }) {
		return strings.TrimSpace(a) == strings.TrimSpace(b)
	}
	squeezed := func(text string) string {
		return strings.TrimSpace(spaceOrText().ReplaceAllStringFunc(text, func(found string) string { return cmp.Or(strings.TrimSpace(found), " ") }))
	}
	return squeezed(a) == squeezed(b)
}

func (x *explorer) addGap(i int, at report.Range, text string) {
	x.part.Gaps = append(x.part.Gaps, report.Remark{Text: text, Side: sideNames[i], At: at})
}

func (x *explorer) listGaps() {
	p := x.pair
	own := after
	if len(p.units[after]) == 0 {
		own = before
	}
	isFound := len(x.part.Differences) > 0
	switch {
	case !p.hasBothSides() && !isFound && !p.any().Refused:
		x.addGap(own, p.any().info.At, p.title()+" is only on the "+string(sideNames[own])+" side, and no request was found that it does something to.")
	case !p.hasBothSides(), p.units[before][0].Refused || p.any().Refused: // the policy's event says it
		return
	case p.isComparable():
		x.listAlterations()
	default:
		x.listRewrite()
	}
	if !isFound {
		x.listData()
	}
	x.listIdleKinds()
	x.listGapsOfSpace()
}

func (x *explorer) listData() {
	isListed := map[string]bool{}
	for _, i := range []int{after, before} {
		for _, document := range x.pair.data[i] {
			title := document.Get("kind").Str() + " " + report.Code(document.Get("metadata", "name").Str())
			if !isListed[title] {
				isListed[title] = true
				x.addGap(i, document.HeadRange(), title+" is not the same on both sides, and a rule that may read it was not found to differ.")
			}
		}
	}
}

// listIdleKinds is for a change of selection that would have an effect, if only an object got the body to do something.
func (x *explorer) listIdleKinds() {
	wakes := func(t *trial) bool { return t.answers[gravest(t.answers)].level >= passed }
	unjudged := slices.DeleteFunc(x.idle, func(r *kube.Resource) bool {
		return slices.ContainsFunc(x.arenas, func(a *arena) bool { return a.base.Resource.Kind == r.Kind && slices.ContainsFunc(a.witnesses, wakes) })
	})
	if len(unjudged) > 0 {
		kinds := report.Join(shortened(collect.Map(partition.Titles(unjudged), report.Code), mostKindsNamed, "kinds"), "and")
		x.addGap(after, x.pair.any().info.At, "Only one side of "+x.pair.title()+" selects some requests for "+kinds+", and no object was found that its body does something to.")
	}
}

func (x *explorer) listAlterations() {
	all := x.pair.alterations()
	// With an object that fails both sides, every class has been tried for its action.
	isActionTried := slices.ContainsFunc(x.arenas, func(a *arena) bool {
		return slices.ContainsFunc(a.witnesses, func(t *trial) bool { return t.answers[before].level >= unknown && t.answers[after].level >= unknown })
	})
	all = slices.DeleteFunc(all, func(a alteration) bool {
		return (isActionTried || x.pair.writes()) && slices.Contains(actionFields, a.field)
	})
	isOfLogic := func(f *finding) bool {
		return !isOfSelection(f.example.answers) || isByCondition(f)
	}
	isFound := slices.ContainsFunc(x.findings, isOfLogic)
	if isFound && x.evidence.objects > 0 {
		x.addSearch(false)
	}
	if isFound && len(all) == 1 {
		return
	}
	for _, a := range all {
		i := after
		verb := " has changed"
		switch {
		case a.nodes[after] == nil:
			i = before
			verb = " is gone"
		case a.nodes[before] == nil:
			verb = " is new"
		}
		subject := report.Code(a.field)
		if a.isItem {
			subject = "an item of " + subject
		}
		if !x.shows(a) {
			x.addGap(i, a.nodes[i].HeadRange(), "In "+x.pair.title()+", "+subject+verb+", and no derived request shows what this does.")
		}
	}
}

func isByCondition(f *finding) bool {
	result := f.example.answers[1-gravest(f.example.answers)].result
	return result.Outcome == report.OutcomeSkipped || result.Outcome == report.OutcomeExcepted
}

// shows reports whether some difference points into an alteration, or is in the field that it writes.
func (x *explorer) shows(a alteration) bool {
	_, name := pattern.ParseKey(a.field)
	for _, d := range x.part.Differences {
		for i, answer := range []report.RuleAnswer{d.Rules[0].Old, d.Rules[0].New} {
			own := a.nodes[i].FieldRange().Or(a.nodes[i].Range())
			if answer.Status != report.StatusPass && overlaps(answer.At, own) {
				return true
			}
		}
		for _, object := range d.Objects {
			if slices.Contains(keysOf(object.Diff), name) {
				return true
			}
		}
	}
	return false
}

// overlaps reports whether two places share a line.
func overlaps(a, b report.Range) bool {
	return !a.IsZero() && a.Source == b.Source && a.Line <= b.EndLine && b.Line <= a.EndLine
}

// listGapsOfSpace passes on what the budget has cut. A condition that was never turned is the same on both
// sides of a comparable pair, or else is one of its alterations.
func (x *explorer) listGapsOfSpace() {
	for _, gap := range x.space.Gaps {
		switch {
		case gap.Rule < 0:
			x.addGap(after, x.pair.any().info.At, x.pair.title()+": "+gap.Text)
		case x.pair.isComparable() && len(x.judged)+len(x.findings) > 0:
		case gap.Rule < len(x.pair.units[before]):
			x.addGap(before, gap.At, gap.Text)
		default:
			x.addGap(after, gap.At, gap.Text)
		}
	}
	// A selection can only be seen to differ behind conditions that some request has met.
	if x.pair.isComparable() && len(x.arenas)+len(x.part.Gaps) == 0 {
		x.addGap(after, x.pair.any().info.At, "The change bears on "+x.pair.title()+", and no request was found that it applies to.")
	}
}
