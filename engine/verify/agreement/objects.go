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
}

var tokenVolume = regexp.MustCompile(`kube-api-access-\w{5}`)

func compareObjects(want map[string]any, got any) *Difference {
	var decoded any
	text, err := json.Marshal(got)
	if err == nil {
		err = json.Unmarshal(text, &decoded)
	}
	if err != nil {
		return &Difference{Kind: "the object is not JSON", Got: err.Error()}
	}
	wanted := leaves("", want)
	found := leaves("", decoded)
	missing := without(wanted, found)
	unexpected := without(found, wanted)
	if len(missing)+len(unexpected) == 0 {
		return nil
	}
	return &Difference{Kind: "the object differs", Want: listed(missing), Got: listed(unexpected)}
}

// leaves has a line for each value of an object, but for nulls and what is made up.
func leaves(path string, value any) []string {
	var lines []string
	add := func(key string, child any) {
		if child != nil && !slices.Contains(madeUp, key) {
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
		text = strconv.Quote(tokenVolume.ReplaceAllString(value, "kube-api-access-xxxxx"))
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
