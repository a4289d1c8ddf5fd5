package library

import (
	"errors"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
)

// Generator returns what a GeneratingPolicy creates objects with.
// Kyverno: extensions/cel/libs/generator in its sdk.
func Generator(namespaced bool) Library {
	apply := func(args ...ref.Val) ref.Val {
		o := outsideOf(args[0])
		if o.Generate == nil {
			return needing("a cluster to create objects in")(args...)
		}
		namespace := text.of(args[1])
		if namespaced {
			namespace = o.ownNamespace()
		}
		objects, err := objectsIn(args[len(args)-1])
		if err != nil {
			return types.NewErr("invalid arg %d: %v", len(args)-1, err)
		}
		return o.result(types.True, o.Generate(namespace, objects), "failed to generate resources")
	}
	params := append(namespaceParam(namespaced), cel.ListType(anyObject))
	return append(variables("generator"), eitherCase(generator, "Apply", cel.BoolType, apply, params)...)
}

func objectsIn(list ref.Val) ([]any, error) {
	if clause := Unwieldy(list); clause != "" {
		Exceed(clause)
	}
	var objects []any
	for _, item := range Items(list) {
		object, err := JSON(item)
		if err != nil {
			return nil, err
		}
		if _, isMap := object.(map[string]any); !isMap {
			return nil, errors.New("the list has " + item.Type().TypeName() + " in place of an object")
		}
		objects = append(objects, object)
	}
	return objects, nil
}
