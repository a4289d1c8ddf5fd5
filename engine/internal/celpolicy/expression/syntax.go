package expression

import (
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"

	"whymatch/engine/internal/base/collect"
)

// Function returns the name of the function or operator that a part calls, or "".
func Function(part ast.Expr) string { return part.AsCall().FunctionName() }

// Operands returns the parts that are evaluated for a part, leaving out a loop's body.
func Operands(part ast.Expr) (operands []ast.Expr) {
	switch part.Kind() {
	case ast.SelectKind:
		return []ast.Expr{part.AsSelect().Operand()}
	case ast.CallKind:
		if part.AsCall().IsMemberFunction() {
			operands = append(operands, part.AsCall().Target())
		}
		return append(operands, part.AsCall().Args()...)
	case ast.ListKind:
		return part.AsList().Elements()
	case ast.MapKind:
		for _, entry := range part.AsMap().Entries() {
			operands = append(operands, entry.AsMapEntry().Key(), entry.AsMapEntry().Value())
		}
	case ast.StructKind:
		for _, field := range part.AsStruct().Fields() {
			operands = append(operands, field.AsStructField().Value())
		}
	case ast.ComprehensionKind:
		return []ast.Expr{part.AsComprehension().IterRange(), part.AsComprehension().AccuInit()}
	default:
	}
	return operands
}

// Terms returns what a chain of && or of || joins, from left to right.
func Terms(part ast.Expr, operator string) []ast.Expr {
	if Function(part) != operator {
		return []ast.Expr{part}
	}
	return collect.FlatMap(Operands(part), func(operand ast.Expr) []ast.Expr { return Terms(operand, operator) })
}

// Lookup is the reading of one named key, in any of its spellings.
type Lookup struct {
	In  ast.Expr
	Key string
	// Safe is set for has(a.b), a.?b and a[?'b'], which do not fail if the key is absent.
	Safe bool
}

// AsLookup reports whether a part reads a key whose name is written out.
func AsLookup(part ast.Expr) (Lookup, bool) {
	if part.Kind() == ast.SelectKind {
		return Lookup{part.AsSelect().Operand(), part.AsSelect().FieldName(), part.AsSelect().IsTestOnly()}, true
	}
	switch function := Function(part); function {
	case operators.Index, operators.OptIndex, operators.OptSelect:
		args := part.AsCall().Args()
		key, named := args[1].AsLiteral().(types.String)
		return Lookup{args[0], string(key), function != operators.Index}, named
	}
	return Lookup{}, false
}

// Path returns a variable's name and the keys that a part reads below it, or nil for any other part.
func Path(part ast.Expr) []string {
	if part.Kind() == ast.IdentKind {
		return []string{part.AsIdent()}
	}
	if lookup, ok := AsLookup(part); ok {
		if path := Path(lookup.In); path != nil {
			return append(path, lookup.Key)
		}
	}
	return nil
}

// isWrittenOut reports whether a part's value can be read off its text.
func isWrittenOut(part ast.Expr) bool {
	for _, operand := range Operands(part) {
		if !isWrittenOut(operand) {
			return false
		}
	}
	return part.Kind() != ast.IdentKind && part.Kind() != ast.ComprehensionKind
}
