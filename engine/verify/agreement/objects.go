package agreement

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// madeUp are the fields that an API server fills in anew for each request.
var madeUp = []string{
	"uid", "creationTimestamp", "resourceVersion", "generation", "managedFields", "status", "clusterIP", "clusterIPs",
	"nodePort", "healthCheckNodePort", "controller-uid", "batch.kubernetes.io/controller-uid",
	"generate.kyverno.io/trigger-uid", "generate.kyverno.io/source-uid",
}

const randomEnd = "xxxxx"

var tokenVolume = regexp.MustCompile(`kube-api-access-\w{5}`)

// Steady returns an object without what the API server makes up anew for each request, and without nulls.
func Steady(object map[string]any) map[string]any {
	steady := steadyValue(object).(map[string]any)
	metadata, _ := steady["metadata"].(map[string]any)
	name, _ := metadata["name"].(string)
	if prefix, _ := metadata["generateName"].(string); prefix != "" && len(name) == len(prefix+randomEnd) && strings.HasPrefix(name, prefix) {
		metadata["name"] = prefix + randomEnd
	}
	return steady
}

func steadyValue(value any) any {
	switch value := value.(type) {
	case map[string]any:
		fields := map[string]any{}
		for key, child := range value {
			if child != nil && !slices.Contains(madeUp, key) {
				fields[key] = steadyValue(child)
			}
		}
		return fields
	case []any:
		items := make([]any, len(value))
		for i, child := range value {
			items[i] = steadyValue(child)
		}
		return items
	case string:
		return tokenVolume.ReplaceAllString(value, "kube-api-access-"+randomEnd)
	}
	return value
}

func compareObjects(want map[string]any, got any) *Difference {
	return compareLeaves("the object differs", leaves("", withoutImageNotes(Steady(want))), leaves("", withoutImageNotes(steadyJSON(got))))
}

// withoutImageNotes removes the annotations in which Kyverno records a verified image, and which the engine does not write.
func withoutImageNotes(object map[string]any) map[string]any {
	metadata, _ := object["metadata"].(map[string]any)
	annotations, _ := metadata["annotations"].(map[string]any)
	before := len(annotations)
	delete(annotations, "kyverno.io/verify-images")
	delete(annotations, "kyverno.io/verify-images-scoped")
	if before > 0 && len(annotations) == 0 {
		delete(metadata, "annotations")
	}
	return object
}

// compareGenerated takes the objects in any order.
func compareGenerated(want []map[string]any, got []any) *Difference {
	var wanted, found []string
	for _, object := range want {
		wanted = append(wanted, namedLeaves(Steady(object))...)
	}
	for _, object := range got {
		found = append(found, namedLeaves(steadyJSON(object))...)
	}
	if len(want) != len(got) {
		return compareLeaves("the number of generated objects differs", append(wanted, strconv.Itoa(len(want))), append(found, strconv.Itoa(len(got))))
	}
	return compareLeaves("a generated object differs", wanted, found)
}

func namedLeaves(object map[string]any) []string {
	metadata, _ := object["metadata"].(map[string]any)
	return leaves(fmt.Sprintf("%v %v/%v: ", object["kind"], metadata["namespace"], metadata["name"]), object)
}

// steadyJSON is Steady for one of the engine's objects, as a reader of the report gets it.
func steadyJSON(object any) map[string]any {
	var decoded map[string]any
	text, err := json.Marshal(object)
	if err == nil {
		err = json.Unmarshal(text, &decoded)
	}
	if err != nil {
		return map[string]any{"not JSON": err.Error()}
	}
	return Steady(decoded)
}

func compareLeaves(kind string, wanted, found []string) *Difference {
	missing := without(wanted, found)
	unexpected := without(found, wanted)
	if len(missing)+len(unexpected) == 0 {
		return nil
	}
	return &Difference{Kind: kind, Want: listed(missing), Got: listed(unexpected)}
}

// leaves has a line for each value of an object.
func leaves(path string, value any) []string {
	var lines []string
	add := func(key string, child any) {
		if child != nil {
			lines = append(lines, leaves(path+"/"+key, child)...)
		}
	}
	var text string
	switch value := value.(type) {
	case map[string]any:
		text = "{}"
		for key, child := range value {
			add(key, child)
		}
	case []any:
		text = "[]"
		for i, child := range value {
			add(strconv.Itoa(i), child)
		}
	case string:
		text = strconv.Quote(value)
	default:
		text = fmt.Sprint(value)
	}
	if lines == nil {
		return []string{path + " = " + text}
	}
	return lines
}

func without(all, other []string) []string {
	return slices.DeleteFunc(slices.Clone(all), func(line string) bool { return slices.Contains(other, line) })
}

func listed(lines []string) string {
	const mostShown = 8
	if len(lines) == 0 {
		return "nothing else"
	}
	slices.Sort(lines)
	return strings.Join(lines[:min(len(lines), mostShown)], "\n           ")
}
