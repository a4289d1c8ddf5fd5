package mutation

import (
	"slices"
	"strings"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/celpolicy/expression"
)

// A value does not know which part of an expression has made it, so its line is found by its path.

// fieldPlaces says where each field of an Object{…} is written.
type fieldPlaces struct {
	of *expression.Expression
	// parts holds the first value for each path, and placed those that have been looked for in the text.
	parts  map[string]ast.Expr
	placed map[string]*yamlnode.Node
}

func placesIn(e *expression.Expression) fieldPlaces {
	p := fieldPlaces{e, map[string]ast.Expr{}, map[string]*yamlnode.Node{}}
	for _, literal := range slices.Backward(e.Literals()) {
		p.parts[literal.AsStruct().TypeName()] = literal
		for _, entry := range literal.AsStruct().Fields() {
			path := literal.AsStruct().TypeName() + "." + entry.AsStructField().Name()
			value := entry.AsStructField().Value()
			p.parts[path] = value
			for _, pair := range value.AsMap().Entries() {
				p.parts[path+"."+textOf(pair.AsMapEntry().Key())] = pair.AsMapEntry().Value()
			}
		}
	}
	return p
}

func textOf(part ast.Expr) string {
	text, _ := part.AsLiteral().(types.String)
	return string(text)
}

// at returns the place of a path, or of the nearest one above it.
func (p fieldPlaces) at(path string) *yamlnode.Node {
	for p.parts[path] == nil {
		end := strings.LastIndexByte(path, '.')
		if end < 0 {
			return p.of.Node
		}
		path = path[:end]
	}
	if p.placed[path] == nil {
		p.placed[path] = p.of.Place(p.parts[path])
	}
	return p.placed[path]
}

// changed returns the value after a change, with each new part at its place.
func (p fieldPlaces) changed(change *yamlnode.Change, path string) *yamlnode.Node {
	if change.Inside == nil {
		return p.written(change.After, path)
	}
	inside := map[any]*yamlnode.Change{}
	for _, inner := range change.Inside {
		if inner.After != nil {
			inside[inner.Key] = inner
		}
	}
	return rebuild(change.After, change.After, path, func(key any, child *yamlnode.Node, path string) *yamlnode.Node {
		if inside[key] == nil {
			return child
		}
		return p.changed(inside[key], path)
	})
}

func (p fieldPlaces) written(value *yamlnode.Node, path string) *yamlnode.Node {
	return rebuild(value, p.at(path), path, func(_ any, child *yamlnode.Node, path string) *yamlnode.Node { return p.written(child, path) })
}

// rebuild copies a value to a place, with each child passed through change.
func rebuild(value, place *yamlnode.Node, path string, change func(key any, child *yamlnode.Node, path string) *yamlnode.Node) *yamlnode.Node {
	switch value.Kind() {
	case yamlnode.List:
		items := make([]*yamlnode.Node, value.Len())
		for i, item := range value.Items() {
			items[i] = change(i, item, path)
		}
		return place.Derive(items)
	case yamlnode.Map:
		fields := slices.Clone(value.Fields())
		for i, f := range fields {
			fields[i].Value = change(f.Name, f.Value, path+"."+f.Name)
		}
		return place.WithFields(fields)
	default:
		return place.Derive(value.Value())
	}
}

// placeOfOperation finds the first JSONPatch{…} that can have made an operation.
func placeOfOperation(e *expression.Expression, literals []ast.Expr, op operation) *yamlnode.Node {
	for _, literal := range literals {
		fits := literal.AsStruct().TypeName() == expression.PatchType.TypeName()
		for _, entry := range literal.AsStruct().Fields() {
			if name := entry.AsStructField().Name(); name == "op" || name == "path" {
				fits = fits && canGive(entry.AsStructField().Value(), op.text(name))
			}
		}
		if fits {
			return e.Place(literal)
		}
	}
	return e.Node
}

// canGive compares a text with the literals that a sum of strings starts and ends with.
func canGive(sum ast.Expr, text string) bool {
	if sum.Kind() == ast.LiteralKind {
		return textOf(sum) == text
	}
	terms := expression.Terms(sum, operators.Add)
	return strings.HasPrefix(text, textOf(terms[0])) && strings.HasSuffix(text, textOf(terms[len(terms)-1]))
}
