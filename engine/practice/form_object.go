package practice

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/practice/internal/sketch"
	"whymatch/engine/report"
)

// fewestChoices keeps a guess from being right half of the time.
const fewestChoices = 3

func (p *poser) object() Drill {
	return p.amongResults("Which object does the cluster store?", func(t trial) Choice {
		return Choice{YAML: excerpt(t.Admission.Object, p.Look)}
	})
}

func (p *poser) made() Drill {
	paths := append([]string{"kind", "metadata.name", "metadata.namespace"}, p.Look...)
	return p.amongResults("What does Kyverno create or change afterwards?", func(t trial) Choice {
		if len(t.Admission.Generated) == 0 {
			return Choice{Text: "Nothing."}
		}
		var objects []string
		for _, object := range t.Admission.Generated {
			objects = append(objects, excerpt(object, paths))
		}
		return Choice{YAML: strings.Join(objects, sketch.Separator)}
	})
}

// amongResults asks what a policy makes of a request. The wrong choices are what the idea's other
// policies make of it, so each is a way in which people do misread the policy.
func (p *poser) amongResults(ask string, describe func(trial) Choice) Drill {
	resultOf := func(t trial) Choice {
		if t.Admission.Decision == report.DecisionDenied {
			return Choice{Text: "Nothing, since the request is denied."}
		}
		return describe(t)
	}
	trials := slices.DeleteFunc(p.tryAll(), func(t trial) bool {
		return t.Admission.Decision == report.DecisionUnknown || t.Status() == report.StatusUnknown
	})
	results := make([][]Choice, len(p.cases))
	for _, t := range trials {
		if result := resultOf(t); !slices.Contains(results[t.request], result) {
			results[t.request] = append(results[t.request], result)
		}
	}
	t, found := p.draw(trials, func(t trial) string {
		if len(results[t.request]) < fewestChoices {
			return ""
		}
		return resultOf(t).Text + resultOf(t).YAML
	})
	if !found {
		return Drill{}
	}
	drill := p.about(t, ask, t.reason())
	all := results[t.request]
	right := slices.Index(all, resultOf(t))
	all[right].Right = true
	for _, index := range p.dice.sample("results", len(all), min(len(all), optionCount), right) {
		drill.Choices = append(drill.Choices, all[index])
	}
	return drill
}

// excerpt writes the parts of an object that the dotted paths lead to. A path goes through each item of a list.
func excerpt(object any, paths []string) string {
	var split [][]string
	for _, path := range paths {
		split = append(split, strings.Split(path, "."))
	}
	return yamlnode.YAML(kept(plain(object), split)) + "\n"
}

func kept(value any, paths [][]string) any {
	if slices.ContainsFunc(paths, func(path []string) bool { return len(path) == 0 }) {
		return yamlnode.WholeNumbers(value)
	}
	switch value := value.(type) {
	case []any:
		items := make([]any, len(value))
		for i := range value {
			items[i] = kept(value[i], paths)
		}
		return items
	case map[string]any:
		return keptFields(value, paths)
	}
	return value
}

// keptFields are in the order of the paths.
func keptFields(object map[string]any, paths [][]string) *yamlnode.Node {
	var keys []string
	below := map[string][][]string{}
	for _, path := range paths {
		if _, has := object[path[0]]; has && below[path[0]] == nil {
			keys = append(keys, path[0])
		}
		below[path[0]] = append(below[path[0]], path[1:])
	}
	var fields []any
	for _, key := range keys {
		fields = append(fields, key, kept(object[key], below[key]))
	}
	return yamlnode.Object(fields...)
}
