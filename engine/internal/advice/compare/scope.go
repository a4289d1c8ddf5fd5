package compare

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"whymatch/engine/internal/advice/partition"
	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/show"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// scope words the requests that a finding stands for. Classes that read alike share a phrase.
func (x *explorer) scope(f *finding) (phrases []string) {
	var qualifiers []string
	targets := map[string][]*partition.Target{}
	for _, class := range f.classes {
		own := x.qualify(f, class)
		isWider := func(other *partition.Class) bool {
			if other.Target != class.Target {
				return false
			}
			wider := x.qualify(f, other)
			return len(wider) < len(own) && !slices.ContainsFunc(wider, func(phrase string) bool { return !slices.Contains(own, phrase) })
		}
		if slices.ContainsFunc(f.classes, isWider) {
			continue
		}
		qualifier := strings.Join(own, ", ")
		qualifiers = partition.Union(qualifiers, []string{qualifier})
		targets[qualifier] = append(targets[qualifier], class.Target)
	}
	for _, qualifier := range qualifiers {
		for _, phrase := range describeTargets(targets[qualifier]) {
			phrases = append(phrases, strings.TrimSpace(phrase+" "+qualifier))
		}
	}
	return phrases
}

// qualify says what sets a class apart from the others of its target.
func (x *explorer) qualify(f *finding, class *partition.Class) (phrases []string) {
	isLeftOut := func(other *partition.Class) bool {
		return other.Target == class.Target && !slices.Contains(f.classes, other)
	}
	if f.sort != ofStray && (isOfSelection(f.example.answers) || slices.ContainsFunc(x.judged, isLeftOut)) {
		for _, c := range class.Constraints() {
			if phrase := partition.Phrase([]report.Constraint{c}); phrase != "" && (!c.Negated || isStoppedBy(class, c)) && c.Field != report.FieldOldLabel {
				phrases = append(phrases, phrase)
			}
		}
	}
	isByCheck := slices.ContainsFunc(class.Answers, func(a partition.Answer) bool { return a.Stop != nil && a.Stop.Check != nil })
	// A check that no change to the request has turned stops the whole target.
	isByCheck = isByCheck && slices.ContainsFunc(x.space.Classes, func(other partition.Class) bool { return other.Target == class.Target && other.Changes != nil })
	switch {
	case f.sort == ofOldViolation:
		phrases = append(phrases, "that keeps a violation of the old object")
	case f.sort != ofClass, isByCheck && len(class.Changes) == 0:
		phrases = append(phrases, "like the example")
	case isByCheck:
		phrases = append(phrases, describeEdits(class.Changes))
	case phrases == nil && slices.ContainsFunc(class.Constraints(), isNarrowing):
		phrases = append(phrases, "that both sides select")
	}
	return phrases
}

// isNarrowing is true of a constraint without which a phrase would claim too many requests.
func isNarrowing(c report.Constraint) bool {
	return !c.Negated && c.Field != report.FieldOldLabel && partition.Phrase([]report.Constraint{c}) != ""
}

// isStoppedBy reports whether a rule lets a class past because it lacks what a negated constraint names.
func isStoppedBy(class *partition.Class, c report.Constraint) bool {
	return slices.ContainsFunc(class.Answers, func(a partition.Answer) bool {
		return a.Stop != nil && slices.ContainsFunc(a.Stop.Constraints, func(own report.Constraint) bool {
			return own.Negated && own.Field == c.Field && own.Key == c.Key
		})
	})
}

// A wildcard can stand for hundreds of kinds.
const mostKindsNamed = 12

// describeTargets has a phrase for each set of operations: "CREATE or UPDATE of Pod or Job".
func describeTargets(targets []*partition.Target) (phrases []string) {
	var resources []*kube.Resource
	operations := map[*kube.Resource][]string{}
	for _, t := range targets {
		for _, r := range t.Resources {
			if operations[r] == nil {
				resources = append(resources, r)
			}
			operations[r] = partition.Union(operations[r], []string{t.Operation})
		}
	}
	for len(resources) > 0 {
		shared := operations[resources[0]]
		isAlike := func(r *kube.Resource) bool { return slices.Equal(operations[r], shared) }
		titles := partition.Titles(slices.DeleteFunc(slices.Clone(resources), func(r *kube.Resource) bool { return !isAlike(r) }))
		resources = slices.DeleteFunc(resources, isAlike)
		phrases = append(phrases, report.Join(shared, "or")+" of "+report.Join(shortened(collect.Map(titles, report.Code), mostKindsNamed, "kinds"), "or"))
	}
	return phrases
}

func shortened(items []string, most int, noun string) []string {
	if len(items) <= most+1 {
		return items
	}
	return append(items[:most:most], fmt.Sprintf("%d more %s", len(items)-most, noun))
}

const mostEditsNamed = 3

// describeEdits reads "with `spec.hostPID: true`". The last come first: they make the difference, and the others only set the scene.
func describeEdits(list edits) string {
	var paths [][]any
	var phrases []string
	for _, change := range slices.Backward(list) {
		path := fieldName(change.Path)
		// Without labels of its own, a request gets those that the cluster has for its namespace.
		isLeftToCluster := change.Path[0] == "namespaceObject" && change.Value == nil
		if isLeftToCluster || slices.ContainsFunc(paths, func(later []any) bool { return startsWith(later, change.Path...) }) {
			continue
		}
		paths = append(paths, change.Path)
		if change.Value == nil {
			phrases = append(phrases, "no "+report.Code(path))
		} else {
			phrases = append(phrases, report.Code(path+": "+yamlnode.Inline(yamlnode.From(change.Value).Value())))
		}
	}
	if phrases == nil {
		return ""
	}
	return "with " + report.Join(shortened(phrases, mostEditsNamed, "fields"), "and")
}

// fieldName leaves out what goes without saying: that a field is the request's, or its object's.
func fieldName(path []any) string {
	inRequest := strings.TrimPrefix("."+show.PlainPath(path), ".request")
	inObject := strings.TrimPrefix(inRequest, ".object.")
	return cmp.Or(strings.TrimPrefix(inObject, "."), "request")
}
