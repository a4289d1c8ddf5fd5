package patch

import (
	"encoding/json"
	"maps"
	"strconv"
	"strings"

	jsonpatch "github.com/evanphx/json-patch/v5"

	"whymatch/engine/internal/base/yamlnode"
)

// narrowed is an operation on the innermost map that holds all it touches. The library works on
// JSON text, and this spares writing and reading the rest of the object.
type narrowed struct {
	operation jsonpatch.Operation
	// path leads from the object to part, by keys and indexes.
	path []any
	part *yamlnode.Node
}

var unescapeStep = strings.NewReplacer("~1", "/", "~0", "~")

func narrow(operation jsonpatch.Operation, object *yamlnode.Node) narrowed {
	pointers := map[string]string{}
	pointers["path"], _ = operation.Path()
	if kind := operation.Kind(); kind == "move" || kind == "copy" {
		pointers["from"], _ = operation.From()
	}
	result := narrowed{operation: operation, part: object}
	var path []any
	for node := object; ; {
		step, isShared := cutSharedStep(pointers)
		if !isShared {
			return result
		}
		path = append(path, keyIn(node, step))
		node = node.Child(path[len(path)-1])
		switch node.Kind() {
		case yamlnode.Map:
			result = narrowed{withPointers(operation, pointers), path, node}
		case yamlnode.List:
		default:
			return result
		}
	}
}

// cutSharedStep takes the first step off the pointers, if it is the same in all and the last in none.
func cutSharedStep(pointers map[string]string) (step string, isShared bool) {
	step, _, _ = strings.Cut(strings.TrimPrefix(pointers["path"], "/"), "/")
	for name, pointer := range pointers {
		rest, hasMore := strings.CutPrefix(pointer, "/"+step+"/")
		if !hasMore || step == "" || rest == "" {
			return "", false
		}
		pointers[name] = "/" + rest
	}
	return step, true
}

func keyIn(holder *yamlnode.Node, step string) any {
	if index, err := strconv.Atoi(step); err == nil && holder.Kind() == yamlnode.List {
		return index
	}
	return unescapeStep.Replace(step)
}

func withPointers(operation jsonpatch.Operation, pointers map[string]string) jsonpatch.Operation {
	changed := maps.Clone(operation)
	for name, pointer := range pointers {
		encoded, _ := json.Marshal(pointer) // a string can always be written
		changed[name] = new(json.RawMessage(encoded))
	}
	return changed
}
