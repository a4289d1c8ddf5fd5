package cluster

import (
	"cmp"
	"slices"
	"strings"

	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// deployment is the Deployment of one of Kyverno's controllers. A flag that it lacks has its default.
type deployment struct {
	object, container *yamlnode.Node
	controller        Controller
}

// The cleanup controller runs no rule, and comes along with the others.
const cleanup Controller = "cleanup"

// deploymentOf returns nil for any other document.
func deploymentOf(object *yamlnode.Node) *deployment {
	if object.Get("kind").Str() != "Deployment" {
		return nil
	}
	name := object.Get("metadata", "name").Str()
	component := object.Get("metadata", "labels", "app.kubernetes.io/component").Str()
	for _, c := range append(slices.Clone(controllers), cleanup) {
		if strings.HasSuffix(name, chartName+"-"+c.component()) || component == c.component() && hasChartLabels(object, component) {
			return &deployment{object: object, container: mainContainer(object), controller: c}
		}
	}
	return nil
}

// mainContainer goes by the chart's names, since it puts a user's sidecars first.
func mainContainer(object *yamlnode.Node) *yamlnode.Node {
	containers := object.Get("spec", "template", "spec", "containers")
	for _, container := range containers.Items() {
		if name := container.Get("name").Str(); name == chartName || name == "controller" {
			return container
		}
	}
	return containers.Child(0)
}

func (d *deployment) words() []*yamlnode.Node {
	if d == nil {
		return nil
	}
	return slices.Concat(d.container.Get("command").Items(), d.container.Get("args").Items())
}

// splitFlag reads a word as Go's flag package does. The name is empty if the word is no flag.
func splitFlag(word *yamlnode.Node) (name, value string, hasValue bool) {
	rest, isFlag := strings.CutPrefix(word.Str(), "-")
	if !isFlag {
		return "", "", false
	}
	return strings.Cut(strings.TrimPrefix(rest, "-"), "=")
}

// argument returns the last value that a flag is given, or nil.
func (d *deployment) argument(name string, isSwitch bool) (found *yamlnode.Node) {
	words := d.words()
	for i, word := range words {
		switch written, value, hasValue := splitFlag(word); {
		case written != name:
		case hasValue:
			found = word.Derive(value)
		case isSwitch:
			found = word.Derive("true")
		case i+1 < len(words):
			found = words[i+1]
		}
	}
	return found
}

func (d *deployment) variable(name string) (found *yamlnode.Node) {
	for _, variable := range d.container.Get("env").Items() {
		if name != "" && variable.Get("name").Str() == name {
			found = variable.Get("value").UnlessEmpty()
		}
	}
	return found
}

func (d *deployment) flag(f flag) Flag {
	return Flag{
		Node: cmp.Or(d.argument(f.name, f.isSwitch()), d.variable(f.variable)),
		From: "your Deployment " + d.object.Get("metadata", "name").Str(),
		flag: f, helmPath: f.helmPath(), deployment: d,
	}
}

// set returns the edits that give flags the values in a map, by name.
func (d *deployment) set(values *yamlnode.Node) []report.Edit {
	var args []*yamlnode.Node
	written := d.container.Get("args").Items()
	for i := 0; i < len(written); i++ {
		name, _, hasValue := splitFlag(written[i])
		if values.Get(name) == nil {
			args = append(args, written[i])
		} else if !hasValue && values.Get(name).Kind() == yamlnode.String {
			i++ // its value is the next word
		}
	}
	for _, field := range values.Fields() {
		args = append(args, yamlnode.From("--"+field.Name+"="+scalarText(field.Value)))
	}
	return edit.Set(d.container, []string{"args"}, args)
}

func (d *deployment) check() (problems []report.Problem) {
	if d.container == nil {
		return []report.Problem{report.Warning(codeUnread, d.object.Nearest("spec", "template", "spec").HeadRange(),
			"This Deployment has no container, so every flag of the controller is taken to have its default.")}
	}
	for _, word := range d.words() {
		name, _, _ := splitFlag(word)
		if problem, found := checkFlagName(name, word.Range(), d.controller); found {
			problems = append(problems, problem)
		}
	}
	return problems
}
