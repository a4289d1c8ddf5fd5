package cluster

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// layer is one set of Helm values, such as a values file. Later layers override earlier ones.
type layer struct {
	values *yamlnode.Node
	// set returns the edits that give the value at a path another value.
	set func(path []string, value *yamlnode.Node) []report.Edit
	// isEditable is false if the nodes only point at the string or the list that they were read from.
	isEditable bool
}

// under returns the part of a layer that a subchart gets.
func (l layer) under(prefix []string) layer {
	set := func(path []string, value *yamlnode.Node) []report.Edit {
		return l.set(slices.Concat(prefix, path), value)
	}
	return layer{values: l.values.Get(prefix...), set: set, isEditable: l.isEditable}
}

func writtenLayer(root *yamlnode.Node) layer {
	set := func(path []string, value *yamlnode.Node) []report.Edit { return edit.Set(root, path, value) }
	return layer{values: root, set: set, isEditable: true}
}

// stringLayer reads values that are YAML inside a string, as Argo CD has them.
func stringLayer(written *yamlnode.Node) (layer, []report.Problem) {
	if strings.HasPrefix(written.Written(), "|") {
		// The lines of a literal block are YAML where they stand, so each value keeps its own place.
		_, lines, _ := strings.Cut(written.Written(), "\n")
		read := yamlnode.Read(report.SourceCluster, strings.Repeat("\n", written.Range().Line)+lines)
		if len(read.Objects) > 0 {
			return writtenLayer(read.Objects[0]), read.Problems
		}
		if read.Unreadable {
			return layer{}, read.Problems
		}
	}
	read := yamlnode.Read(report.SourceCluster, written.Str())
	for i := range read.Problems {
		read.Problems[i].Range = written.Range()
		read.Problems[i].Fixes = nil
	}
	root := yamlnode.Object()
	if len(read.Objects) > 0 {
		root = read.Objects[0]
	}
	set := func(path []string, value *yamlnode.Node) []report.Edit {
		if !root.IsWritten() {
			return edit.Replace(written, strings.TrimLeft(strings.TrimSpace(written.Str())+"\n", "\n")+yamlnode.YAML(yamlnode.Nested(path, value))+"\n")
		}
		return edit.Replace(written, report.Scenario{Cluster: written.Str()}.Apply(edit.Set(root, path, value)).Cluster)
	}
	return layer{values: placed(written, root), set: set}, read.Problems
}

// parameterLayer reads Argo CD's `parameters`, each of which is a `--set` of Helm's.
func parameterLayer(list *yamlnode.Node) (layer, []report.Problem) {
	var values *yamlnode.Node
	var problems []report.Problem
	for _, parameter := range list.Items() {
		name := parameter.Get("name").Str()
		if !strings.ContainsAny(name, `[\`) {
			values = yamlnode.Merge(values, parameter.Derive(yamlnode.Nested(strings.Split(name, "."), parameterValue(parameter.Get("value")))))
		} else if strings.Contains(name, "config.") {
			problems = append(problems, report.Warning(codeUnread, parameter.Range(),
				"A parameter with an index or an escape in its name is not read here. Write it under `values` to have it count."))
		}
	}
	set := func(path []string, value *yamlnode.Node) []report.Edit {
		name := strings.Join(path, ".")
		others := slices.DeleteFunc(slices.Clone(list.Items()), func(parameter *yamlnode.Node) bool {
			return strings.HasPrefix(parameter.Get("name").Str()+".", name+".")
		})
		if written, isFlat := asParameters(name, value); isFlat {
			return edit.Replace(list, append(others, written...))
		}
		return nil
	}
	return layer{values: values, set: set}, problems
}

// parameterValue types a value as `--set` does.
func parameterValue(written *yamlnode.Node) *yamlnode.Node {
	text := scalarText(written)
	switch {
	case text == "true" || text == "false":
		return written.Derive(text == "true")
	case text == "null":
		return written.Derive(nil)
	case strings.HasPrefix(text, "{") && strings.HasSuffix(text, "}"):
		items := strings.FieldsFunc(text[1:len(text)-1], func(r rune) bool { return r == ',' })
		return placed(written, yamlnode.From(items))
	}
	return written.Derive(text)
}

// asParameters reports false for a value that `--set` could take only with indexes or escapes.
func asParameters(name string, value *yamlnode.Node) (parameters []*yamlnode.Node, isFlat bool) {
	switch value.Kind() {
	case yamlnode.Map:
		for _, field := range value.Fields() {
			more, isFlat := asParameters(name+"."+field.Name, field.Value)
			if !isFlat || strings.Contains(field.Name, ".") {
				return nil, false
			}
			parameters = append(parameters, more...)
		}
		return parameters, true
	case yamlnode.List:
		isPlain := !slices.ContainsFunc(value.Strings(), func(item string) bool { return item == "" || strings.Contains(item, ",") })
		return []*yamlnode.Node{yamlnode.Object("name", name, "value", "{"+strings.Join(value.Strings(), ",")+"}")}, isPlain
	}
	return []*yamlnode.Node{yamlnode.Object("name", name, "value", scalarText(value))}, true
}

// scalarText is a scalar as a template prints it.
func scalarText(n *yamlnode.Node) string {
	if n.Kind() == yamlnode.Bool || n.Kind() == yamlnode.Number {
		return yamlnode.Inline(n)
	}
	return n.Str()
}
