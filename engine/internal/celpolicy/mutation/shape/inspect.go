package shape

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"sigs.k8s.io/structured-merge-diff/v6/schema"
)

// Findings are paths in a value, as the library writes them: ".spec.containers[0].args".
type Findings struct {
	// Undeclared is the first field that the schema lacks.
	Undeclared string
	// Atomic is what can only be replaced as a whole. Like Kubernetes' own check, it looks under declared fields alone.
	Atomic []string
	// Guessed is the first list that a guessed schema says nothing about.
	Guessed string
}

// Inspect goes through a value in a fixed order, which the library does not.
func (s *Schema) Inspect(value any) (found Findings) {
	s.inspect(value, s.TypeRef, "", true, &found)
	return found
}

func (s *Schema) inspect(value any, reference schema.TypeRef, path string, isDeclared bool, found *Findings) {
	atom, _ := s.Schema.Resolve(reference)
	fields, isMap := value.(map[string]any)
	items, isList := value.([]any)
	isMap = isMap && atom.Map != nil
	isList = isList && atom.List != nil
	if isDeclared && (isMap && atom.Map.ElementRelationship == schema.Atomic || isList && atom.List.ElementRelationship == schema.Atomic) {
		found.Atomic = append(found.Atomic, path)
	}
	if isList && !isDeclared && s.IsGuessed {
		found.Guessed = cmp.Or(found.Guessed, path)
	}
	for i := 0; isList && i < len(items); i++ {
		s.inspect(items[i], atom.List.ElementType, path+"["+strconv.Itoa(i)+"]", isDeclared, found)
	}
	if !isMap {
		return
	}
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		switch field, hasField := atom.FindField(name); {
		case hasField:
			s.inspect(fields[name], field.Type, path+"."+name, isDeclared, found)
		case atom.Map.ElementType == schema.TypeRef{}:
			found.Undeclared = cmp.Or(found.Undeclared, path+"."+name)
		default:
			s.inspect(fields[name], atom.Map.ElementType, path+"."+name, false, found)
		}
	}
}
