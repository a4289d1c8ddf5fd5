package main

import (
	"cmp"
	"errors"
	"io"
	"reflect"
	"strings"

	"go.yaml.in/yaml/v3"
	kubeyaml "sigs.k8s.io/yaml"
)

// object is a JSON object. A field that is missing, or of another type, reads as empty.
type object map[string]any

func (o object) field(key string) object {
	child, _ := o[key].(map[string]any)
	return child
}

func (o object) text(key string) string {
	text, _ := o[key].(string)
	return text
}

func (o object) items(key string) []object {
	list, _ := o[key].([]any)
	items := make([]object, len(list))
	for i, item := range list {
		items[i], _ = item.(map[string]any)
	}
	return items
}

func (o object) kind() string { return o.text("kind") }

func (o object) name() string { return o.field("metadata").text("name") }

func (o object) namespace() string { return cmp.Or(o.field("metadata").text("namespace"), "default") }

// documents gives scalars the types that kubectl does, and opens lists.
func documents(text string) ([]object, error) {
	var all []object
	decoder := yaml.NewDecoder(strings.NewReader(text))
	for {
		var node yaml.Node
		if err := decoder.Decode(&node); errors.Is(err, io.EOF) {
			return all, nil
		} else if err != nil {
			return nil, err
		}
		var document object
		alone, err := yaml.Marshal(&node)
		if err == nil {
			err = kubeyaml.Unmarshal(alone, &document)
		}
		switch {
		case err != nil:
			return nil, err
		case document.kind() == "List":
			all = append(all, document.items("items")...)
		case len(document) > 0:
			all = append(all, document)
		}
	}
}

// mergePatch turns one object into another, and leaves alone what neither mentions: so does kubectl apply.
func mergePatch(from, to object) object {
	patch := object{}
	for key := range from {
		if to[key] == nil {
			patch[key] = nil
		}
	}
	for key, value := range to {
		switch {
		case reflect.DeepEqual(from[key], value):
		case from.field(key) != nil && to.field(key) != nil:
			patch[key] = mergePatch(from.field(key), to.field(key))
		default:
			patch[key] = value
		}
	}
	return patch
}
