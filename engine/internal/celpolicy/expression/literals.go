package expression

import (
	"slices"

	"github.com/google/cel-go/common/ast"

	"whymatch/engine/internal/base/yamlnode"
)

// InsertAt adds text at one offset, to a source that may have insertions already.
func (s Source) InsertAt(offset int, addition string) Source {
	byByte := slices.Repeat([]int{s.writtenOffset(offset)}, len(addition))
	for _, earlier := range s.insertions {
		byByte = append(byByte, slices.Repeat([]int{earlier}, s.width)...)
	}
	slices.Sort(byByte)
	s.Text = s.Text[:offset] + addition + s.Text[offset:]
	s.insertions = byByte
	s.width = 1
	return s
}

// Place returns a node that has nothing but the place of a part, for the values that come from it.
func (e *Expression) Place(part ast.Expr) *yamlnode.Node {
	span := e.Extent(part)
	return e.Node.Part(e.start+e.writtenOffset(span.From), e.start+e.writtenOffset(span.To))
}

// Literals returns each Object{…} and JSONPatch{…} of the expression, the outer ones first.
func (e *Expression) Literals() (literals []ast.Expr) {
	ast.PreOrderVisit(e.Root(), ast.NewExprVisitor(func(part ast.Expr) {
		if part.Kind() == ast.StructKind {
			literals = append(literals, part)
		}
	}))
	return literals
}
