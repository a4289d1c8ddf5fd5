package expression

import (
	"sort"
	"strings"

	"github.com/antlr4-go/antlr/v4"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/parser/gen"
)

// cel-go keeps one token's position for each part of an expression: the operator, the dot or the
// opening bracket. The stretch that a part covers is worked out here, from the tokens.
type tokens []token

type token struct {
	Span
	kind      int
	character int // where it starts in code points, as cel-go counts
	partner   int // for a bracket, the index of the other one; otherwise its own
}

func tokenize(text string) (all tokens) {
	var offsets []int
	for offset := range text {
		offsets = append(offsets, offset)
	}
	offsets = append(offsets, len(text))

	lexer := gen.NewCELLexer(antlr.NewInputStream(text))
	lexer.RemoveErrorListeners()
	var open []int
	for t := lexer.NextToken(); t.GetTokenType() != antlr.TokenEOF; t = lexer.NextToken() {
		if t.GetChannel() != antlr.TokenDefaultChannel {
			continue
		}
		index := len(all)
		all = append(all, token{Span{offsets[t.GetStart()], offsets[t.GetStop()+1]}, t.GetTokenType(), t.GetStart(), index})
		switch t.GetTokenType() {
		case gen.CELLexerLPAREN, gen.CELLexerLBRACKET, gen.CELLexerLBRACE:
			open = append(open, index)
		case gen.CELLexerRPAREN, gen.CELLexerRPRACKET, gen.CELLexerRBRACE:
			if last := len(open) - 1; last >= 0 {
				all[index].partner = open[last]
				all[open[last]].partner = index
				open = open[:last]
			}
		}
	}
	return all
}

func (ts tokens) is(index, kind int) bool {
	return 0 <= index && index < len(ts) && ts[index].kind == kind
}

// at returns the index of the token at a position, or of the last one before it.
func (ts tokens) at(character int32) int {
	return max(0, sort.Search(len(ts), func(i int) bool { return ts[i].character > int(character) })-1)
}

// around widens a part's own token to the name that goes with it.
func (ts tokens) around(index int) (first, last int) {
	first, last = index, index
	switch ts[index].kind {
	case gen.CELLexerDOT, gen.CELLexerMINUS:
		last++
		if ts.is(last, gen.CELLexerQUESTIONMARK) {
			last++
		}
	case gen.CELLexerLPAREN, gen.CELLexerLBRACE:
		if ts.is(first-1, gen.CELLexerIDENTIFIER) {
			first--
		}
	}
	return first, min(last, len(ts)-1)
}

// name returns the name or operator at a position: what to mark for a fault there.
func (ts tokens) name(character int32) Span {
	if len(ts) == 0 {
		return Span{}
	}
	first, last := ts.around(ts.at(character))
	if ts.is(first, gen.CELLexerDOT) {
		return ts[last].Span
	}
	return ts[first].Span
}

// extent returns the whole stretch of a part.
func (ts tokens) extent(part ast.Expr, info *ast.SourceInfo) Span {
	first, last := len(ts)-1, 0
	ast.PreOrderVisit(part, ast.NewExprVisitor(func(e ast.Expr) {
		if position, ok := info.GetOffsetRange(e.ID()); ok {
			from, to := ts.around(ts.at(position.Start))
			first = min(first, from)
			last = max(last, to)
		}
	}))
	for i := first; i <= last; i++ {
		first = min(first, ts[i].partner)
		last = max(last, ts[i].partner)
	}
	// The type checker folds a dotted name such as sets.contains into its last part.
	if ts.is(first, gen.CELLexerDOT) && ts.is(first-1, gen.CELLexerIDENTIFIER) {
		first--
	}
	for ts.is(first-1, gen.CELLexerDOT) && ts.is(first-2, gen.CELLexerIDENTIFIER) {
		first -= 2
	}
	return Span{ts[min(first, last)].From, ts[last].To}
}

// FirstUnopened returns the offset of the first ")" that closes nothing, or -1.
func FirstUnopened(text string) int {
	for i, t := range tokenize(text) {
		if t.kind == gen.CELLexerRPAREN && t.partner == i {
			return t.From
		}
	}
	return -1
}

// HasOptionalSyntax reports whether the expression has a question mark other than that of `a ? b : c`.
func (e *Expression) HasOptionalSyntax() bool {
	ts := e.unit.tokens()
	for i := range ts {
		for _, before := range []int{gen.CELLexerDOT, gen.CELLexerLBRACKET, gen.CELLexerLBRACE, gen.CELLexerCOMMA} {
			if ts.is(i, gen.CELLexerQUESTIONMARK) && ts.is(i-1, before) {
				return true
			}
		}
	}
	return false
}

// FinalComment returns the comment that the text ends in, with no line break after it.
func (e *Expression) FinalComment() (Span, bool) {
	if !strings.Contains(e.Text, "//") || len(e.unit.tokens()) == 0 {
		return Span{}, false
	}
	ts := e.unit.tokens()
	tail := max(ts[len(ts)-1].To, strings.LastIndexByte(e.Text, '\n'))
	start := strings.Index(e.Text[tail:], "//")
	return Span{tail + start, len(e.Text)}, start >= 0
}
