package patch

import (
	"errors"
	"regexp"
	"strconv"
	"strings"
	"sync"

	jsonpatch "github.com/evanphx/json-patch/v5"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/jmespath"
	"whymatch/engine/report"
)

const (
	// unitsPerByte prices the YAML parser.
	unitsPerByte = 4
	// bytesPerUnit prices an operation, for which a part of the object is written and read as JSON.
	bytesPerUnit = 2
)

func decodeOperations(text string, budget *jmespath.Budget) (jsonpatch.Patch, error) {
	if err := budget.Spend(unitsPerByte * len(text)); err != nil {
		return nil, err
	}
	encoded, err := asJSON(text)
	if errors.Is(err, yamlnode.ErrPastLimit) {
		return nil, jmespath.Errorf(jmespath.Limit, "its text is too large or nests too deeply")
	}
	var operations jsonpatch.Patch
	if err == nil {
		operations, err = jsonpatch.DecodePatch(encoded)
	}
	if err != nil {
		return nil, jmespath.Errorf(jmespath.Invalid, "it is not a list of operations: %s", report.Code(err.Error()))
	}
	return operations, nil
}

// asJSON takes a text that starts with a bracket for JSON, as Kyverno does. Such a text is read as
// YAML only for its depth, which the patch library does not limit.
func asJSON(text string) ([]byte, error) {
	isJSON := strings.HasPrefix(text, "[")
	if isJSON && len(text) <= 2*jmespath.MaxDepth {
		return []byte(text), nil
	}
	read, err := yamlnode.Embedded(text)
	if isJSON && !errors.Is(err, yamlnode.ErrPastLimit) {
		return []byte(text), nil
	}
	return []byte(yamlnode.JSON(read)), err
}

var operationStart = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`["']?\bop["']?\s*:\s*["']?\w+["']?`)
})

// placesOf finds the `op` of each operation in the written string. If they do not come to count,
// each has the whole string.
func placesOf(written *yamlnode.Node, count int) []*yamlnode.Node {
	const mostPlaced = 200 // each search starts at the top of the string
	found := operationStart().FindAllStringIndex(written.Str(), mostPlaced)
	places := make([]*yamlnode.Node, count)
	for i := range places {
		places[i] = written
		if len(found) == count {
			places[i] = written.Part(found[i][0], found[i][1])
		}
	}
	return places
}

// payForPath is needed because an `add` makes each level that is missing, and fills a list up to an index.
func payForPath(operation jsonpatch.Operation, budget *jmespath.Budget) error {
	path, _ := operation.Path()
	steps := strings.Split(path, "/")
	if len(steps) > jmespath.MaxDepth {
		return jmespath.ErrDepth
	}
	for _, step := range steps {
		index, err := strconv.Atoi(step)
		if err != nil || index < 0 || operation.Kind() != "add" {
			continue
		}
		if err := budget.Spend(index); err != nil {
			return err
		}
	}
	return nil
}
