package cluster

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/spelling"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// Helm takes any key in silence, so one in the wrong place or with a slip in it does nothing.

// The codes of the problems with a part of the cluster text.
const (
	codeUnknown = "unknown-setting"   // nothing reads this key
	codeNotUsed = "settings-not-used" // it is read, and has no effect
	codeInvalid = "invalid-setting"
	codeUnread  = "unread-setting" // it matters in a cluster, and is not modelled
)

// topLevelKeys are the chart's first keys that bear on an answer.
var topLevelKeys = []string{"config", "features", "namespaceOverride", "nameOverride", "fullnameOverride", Admission.key(), Background.key(), Reports.key()}

// homeOf returns the path of the Helm value that a key stands for, or nil if it bears on no answer.
func homeOf(key string) []string {
	switch {
	case slices.Contains(topLevelKeys, key):
		return []string{key}
	case slices.Contains(keys, key), key == keyExcludeHome, strings.HasPrefix(key, KeyResourceFilters) && chartDefaults().Has("config", key):
		return []string{"config", key}
	case key == "extraArgs":
		return Admission.extraArgsPath()
	}
	for _, f := range flags {
		switch key {
		case f.feature:
			return []string{"features", f.feature}
		case f.name:
			return f.helmPath()
		}
	}
	return nil
}

// keyCheck looks over one layer of values.
type keyCheck struct {
	layer
	problems []report.Problem
}

func checkKeys(l layer) []report.Problem {
	k := keyCheck{layer: l}
	k.among(nil, topLevelKeys)
	k.onlyThoseOf([]string{"config"}, chartDefaults().Get("config"))
	k.onlyThoseOf([]string{"config", KeyWebhooks}, yamlnode.Object("namespaceSelector", "", "objectSelector", ""))
	for _, selector := range []string{"namespaceSelector", "objectSelector"} {
		k.onlyThoseOf([]string{"config", KeyWebhooks, selector}, yamlnode.Object("matchLabels", "", "matchExpressions", ""))
	}
	k.features([]string{"features"})
	container := []string{Admission.key(), "container"}
	for _, field := range k.among(container, []string{"extraArgs"}) {
		if field.Name == "args" {
			k.misplaced(field, Admission.extraArgsPath())
		}
	}
	for _, c := range controllers {
		k.among([]string{c.key()}, []string{keyOverride, c.extraArgsPath()[1]})
		k.features([]string{c.key(), keyOverride})
		k.extraArgs(c)
		k.extraVariables(c)
	}
	return k.problems
}

func (k *keyCheck) features(path []string) {
	features := chartDefaults().Get("features")
	k.onlyThoseOf(path, features)
	for _, feature := range features.Fields() {
		if slices.ContainsFunc(flags, func(f flag) bool { return f.feature == feature.Name }) {
			k.onlyThoseOf(append(slices.Clip(path), feature.Name), feature.Value)
		}
	}
}

// onlyThoseOf checks a map whose every key is known.
func (k *keyCheck) onlyThoseOf(path []string, known *yamlnode.Node) {
	written := k.values.Get(path...)
	name := "`" + strings.Join(path, ".") + "`"
	if written.Kind() != yamlnode.Map && !written.IsNull() && path[len(path)-1] != KeyWebhooks {
		k.problems = append(k.problems, report.Warning(codeInvalid, written.FieldRange(), name+" must be a map, and this is "+written.Kind().String()+", so it is left unread."))
	}
	names := collect.Map(known.Fields(), func(field yamlnode.Field) string { return field.Name })
	for _, field := range k.among(path, names) {
		k.problems = append(k.problems, report.Warning(codeUnknown, field.Value.HeadRange(), "The chart has no "+report.Code(field.Name)+" under "+name+", so this does nothing."))
	}
}

// among warns of a key that belongs elsewhere or is nearly a known one, and returns the other unknown fields.
func (k *keyCheck) among(path, known []string) (others []yamlnode.Field) {
	for _, field := range k.values.Get(path...).Fields() {
		home := homeOf(field.Name)
		meant := spelling.Closest(field.Name, known)
		switch {
		case slices.Contains(known, field.Name):
		case home != nil:
			k.misplaced(field, home)
		case meant != "":
			problem := report.Warning(codeUnknown, field.Value.HeadRange(), "The chart has no "+report.Code(field.Name)+", so this does nothing.")
			k.problems = append(k.problems, didYouMean(problem, field, meant, k.isEditable))
		default:
			others = append(others, field)
		}
	}
	return others
}

func (k *keyCheck) misplaced(field yamlnode.Field, home []string) {
	value := strings.Join(home, ".")
	problem := report.Warning(codeUnknown, field.Value.HeadRange(), "The chart does not read "+report.Code(field.Name)+" here, so it does nothing. The value is `"+value+"`.")
	last := len(home) - 1
	if k.isEditable && home[last] == field.Name && k.values.Get(home...) == nil {
		problem = problem.WithFix("Move", "it to "+value, edit.Move(field.Value, k.values, home[:last]...)...)
	}
	k.problems = append(k.problems, problem)
}

// didYouMean names the key that a field is a slip for, and offers it unless the map has it already.
func didYouMean(problem report.Problem, field yamlnode.Field, meant string, isEditable bool) report.Problem {
	problem.Message += " Did you mean `" + meant + "`?"
	if !isEditable || field.Value.Parent().Get(meant) != nil {
		return problem
	}
	return problem.WithFix("Write", meant, edit.Rename(field.Value, meant)...)
}

func (k *keyCheck) extraArgs(c Controller) {
	args := k.values.Get(c.extraArgsPath()...)
	if args.Kind() == yamlnode.List && args.Len() > 0 {
		k.problems = append(k.problems, report.Warning(codeInvalid, args.HeadRange(),
			"`extraArgs` is a list, as in older charts, so it is left unread. This chart needs a map, such as `exceptionNamespace: kyverno`."))
	}
	for _, field := range args.Fields() {
		i := slices.IndexFunc(flags, func(f flag) bool { return f.name == field.Name })
		if problem, found := checkFlagName(field.Name, field.Value.HeadRange(), c); found {
			k.problems = append(k.problems, problem)
		} else if i >= 0 && !field.Value.BoolOr(true) {
			k.problems = append(k.problems, report.Warning(codeNotUsed, field.Value.FieldRange(),
				"The chart leaves a `false` out of `extraArgs`, so this does nothing. Set `"+strings.Join(flags[i].helmPath(), ".")+"`."))
		}
	}
}

// extraVariables warns because the chart always passes the flags, which win over their variables.
func (k *keyCheck) extraVariables(c Controller) {
	path := c.extraArgsPath()
	for _, variable := range k.values.Get(path[:len(path)-1]...).Get("extraEnvVars").Items() {
		name := variable.Get("name")
		if i := slices.IndexFunc(flags, func(f flag) bool { return f.variable != "" && f.variable == name.Str() }); i >= 0 {
			k.problems = append(k.problems, report.Warning(codeNotUsed, name.Range(),
				"The chart's own flag wins over this variable, so it does nothing. Set `"+strings.Join(flags[i].helmPath(), ".")+"`."))
		}
	}
}

func checkFlagName(name string, at report.Range, c Controller) (problem report.Problem, found bool) {
	for _, f := range flags {
		switch {
		case name == f.name && (c == cleanup || slices.Contains(f.controllers, c)):
		case name == f.name:
			return report.Warning(codeUnknown, at, "`--"+name+"` is a flag of the "+string(f.controllers[0])+" controller. The "+string(c)+" controller does not start with it."), true
		case spelling.Closest(name, []string{f.name}) != "":
			return report.Warning(codeUnknown, at, "Kyverno has no flag "+report.Code("--"+name)+", and does not start with it. Did you mean `--"+f.name+"`?"), true
		}
	}
	return problem, false
}
