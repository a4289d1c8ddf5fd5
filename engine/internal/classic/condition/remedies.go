package condition

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"whymatch/engine/internal/base/show"
	"whymatch/engine/internal/base/spelling"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/jmespath"
	"whymatch/engine/internal/classic/variable"
	"whymatch/engine/report"
)

const (
	// placeholder stands in a stub for what the user has to look up.
	placeholder = "REPLACE-ME"
	// mostKeysCompared bounds the search for a misspelled key.
	mostKeysCompared = 200
)

// remedies are the notes for a variable that has failed.
func (s *Scope) remedies(expression *jmespath.Expression, at occurrence, err error) []report.Note {
	if _, inEntry := errors.AsType[entryError](err); inEntry || expression == nil || jmespath.KindOf(err) != jmespath.MissingKey {
		return nil
	}
	note := report.Note{Code: "missing-key", At: at.Range()}
	gap, _ := expression.Gap(s.root)
	note.Text = "A missing key is an error, not an empty value. " + s.whyMissing(gap)
	if meant := closestKey(gap); meant != "" {
		note.Text += "Did you mean " + report.Code(meant) + "? If not, give it a default, or put a condition that guards it first."
		note.Fixes = report.Fixes("Write", report.Code(meant), respell(at, gap.Key, meant))
	} else {
		note.Text += "Give it a default, or put a condition that guards it first."
	}
	if _, plain := expression.Path(); plain {
		fallback := "|| " + cmp.Or(s.resolutions.bare, "''")
		note.Fixes = append(note.Fixes, report.Fixes("Add", report.Code(fallback), appendToVariable(at, fallback))...)
	}
	return []report.Note{note}
}

// Fallback returns the JMESPath to offer for a missing key: an empty value that an operator can
// compare with the other side.
func Fallback(operator string, other *yamlnode.Node) string {
	switch {
	case other.Kind() == yamlnode.Bool:
		return "`false`"
	case other.Kind() == yamlnode.Number || strings.HasPrefix(operator, "Duration"):
		return "`0`"
	case strings.Contains(operator, "Than"):
		return "'0'"
	}
	return "''"
}

func closestKey(gap jmespath.Gap) string {
	if len(gap.Fields) > mostKeysCompared {
		return ""
	}
	return spelling.Closest(gap.Key, slices.Sorted(maps.Keys(gap.Fields)))
}

// whyMissing explains the keys that are absent for a reason other than the object's own content.
func (s *Scope) whyMissing(gap jmespath.Gap) string {
	switch path := show.Path(append(slices.Clone(gap.Path), gap.Key)); {
	case path == "images":
		return "`images` exists only when the new object has containers, so never on a DELETE. "
	case s.request.Background && (len(gap.Path) == 1 && gap.Path[0] == "request" || strings.HasPrefix(path, "serviceAccount")):
		return "A background scan has only `request.object`, `request.namespace` and `request.operation`. "
	case path == "request.namespace":
		return "A request for a cluster-scoped object has no namespace. "
	case path == "request.name":
		return "An object with only `generateName` has no name until the mutations are over. "
	case path == "request.roles" || path == "request.clusterRoles":
		return "Kyverno leaves the list out when the requester has none. "
	}
	return ""
}

// editVariable changes what stands between a variable's braces. It edits the text as it was typed,
// which for an autogen rule is not the text that was evaluated.
func editVariable(at occurrence, change func(inside string) string) []report.Edit {
	written := at.node.Written()
	evaluated, typed := variable.Find(at.Text), variable.Find(written)
	if !at.isAsWritten() || len(typed) != len(evaluated) {
		return nil
	}
	m := typed[slices.Index(evaluated, at.Match)]
	inside := strings.TrimRight(written[m.Start+len("{{"):m.End-len("}}")], " \t\r\n")
	changed := change(inside)
	if changed == inside {
		return nil
	}
	start := m.Start + len("{{")
	return []report.Edit{{Range: at.node.Range(), Text: written[:start] + changed + written[start+len(inside):]}}
}

func appendToVariable(at occurrence, addition string) []report.Edit {
	if strings.HasPrefix(at.node.Written(), "'") {
		addition = strings.ReplaceAll(addition, "'", "''")
	}
	return editVariable(at, func(inside string) string { return inside + " " + addition })
}

// respell replaces a key that is written once, if neither spelling needs quotes.
func respell(at occurrence, key, meant string) []report.Edit {
	return editVariable(at, func(inside string) string {
		if strings.Count(inside, "."+key) != 1 || show.Path(jmespath.Path{key, meant}) != key+"."+meant {
			return inside
		}
		return strings.Replace(inside, "."+key, "."+meant, 1)
	})
}

func (s *Scope) addConfigMap(namespace, name string, at report.Range) report.Note {
	stub := yamlnode.Object("apiVersion", "v1", "kind", "ConfigMap", "metadata", yamlnode.Object("name", name, "namespace", namespace), "data", yamlnode.Object())
	return report.Note{
		Code: "missing-config-map", At: at,
		Text:    "The Cluster text is taken as complete. If your cluster has this ConfigMap, paste it there.",
		Command: "kubectl get configmap --namespace " + report.ShellWord(namespace) + " --output yaml -- " + report.ShellWord(name),
		Snippet: yamlnode.YAML(stub),
		Fixes:   report.Fixes("Add", "the ConfigMap", s.env.evaluation.Cluster.AppendDocument(stub)),
	}
}

// addValues offers a Values document in the shape that the query reads.
func (s *Scope) addValues(e *entry, query string, at report.Range) report.Note {
	stub := yamlnode.Object(
		"apiVersion", "cli.kyverno.io/v1alpha1", "kind", "Values", "metadata", yamlnode.Object("name", "values"),
		"globalValues", yamlnode.Object(e.name, s.shapeOf(e.name, query)),
	)
	return report.Note{
		Code: "needs-values", At: at,
		Text: "Only a cluster or a network has " + report.Code(e.name) + ". Add a `Values` document to the Cluster text, and replace `" +
			placeholder + "` with what the entry gives after its `jmesPath`.",
		Command: s.commandFor(e),
		Snippet: yamlnode.YAML(stub),
		Fixes:   report.Fixes("Add", "`Values` for "+report.Code(e.name), s.env.evaluation.Cluster.AppendDocument(stub)),
	}
}

func (s *Scope) shapeOf(name, query string) any {
	var shape any = placeholder
	expression, err := s.env.parse(strings.TrimSpace(query))
	if err != nil {
		return shape
	}
	for _, path := range expression.Paths() {
		if len(path) == 0 || path[0] != name {
			continue
		}
		var leaf any = placeholder
		for _, step := range slices.Backward(path[1:]) {
			if key, isKey := step.(string); isKey {
				leaf = map[string]any{key: leaf}
			} else {
				leaf = []any{leaf}
			}
		}
		shape = merged(shape, leaf)
	}
	return shape
}

// commandFor is how to ask a cluster for an entry, if it is a plain read whose address is known.
func (s *Scope) commandFor(e *entry) string {
	call := e.node.Get("apiCall")
	if !isPlainGet(call) {
		return ""
	}
	path, err := variable.Substitute(call.Get("urlPath").Str(), s.budget, func(use variable.Use) (any, error) {
		expression, err := s.env.parse(use.Expression)
		if err != nil || expression.Reorders() {
			return nil, errors.ErrUnsupported
		}
		return s.evaluate(expression, nil)
	})
	if text, isText := path.(string); err == nil && isText && strings.HasPrefix(text, "/") {
		return "kubectl get --raw " + report.ShellWord(text)
	}
	return ""
}
