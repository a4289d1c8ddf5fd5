// Package jmespath evaluates JMESPath as Kyverno does: its fork of the language, in which a missing
// key is an error, and its own functions. Every evaluation is deterministic and has a budget.
package jmespath

import (
	"errors"
	"slices"
	"strings"

	syntax "github.com/kyverno/go-jmespath"

	"whymatch/engine/report"
)

const (
	longestExpression = 64 << 10
	// deepestExpression is lower than MaxDepth because the interpreter's frames are large, and a
	// function at the bottom may recurse in its turn.
	deepestExpression = 64
)

// The limits that keep an expression from being parsed, so that not even its syntax is known.
var (
	errLongExpression error = &Error{Limit, "it is longer than 64 KiB"}
	errDeepExpression error = &Error{Limit, "it nests more than 64 levels deep"}
)

// IsUnparsed reports whether an error of Parse leaves open whether the expression is valid.
func IsUnparsed(err error) bool {
	return errors.Is(err, errLongExpression) || errors.Is(err, errDeepExpression)
}

// Expression is a parsed expression.
type Expression struct {
	written syntax.ASTNode
	metered syntax.ASTNode
	calls   []string
	paths   []Path // once asked for
	cost    int
}

// Parse reads an expression. Its error is an *Error. Functions are looked up only when called.
func Parse(text string) (expression *Expression, err error) {
	if len(text) > longestExpression {
		return nil, errLongExpression
	}
	if nesting(text) > deepestExpression {
		return nil, errDeepExpression
	}
	defer catch(&err)
	written, err := syntax.NewParser().Parse(text)
	if err != nil {
		return nil, &Error{Invalid, "it is not valid JMESPath" + syntaxHint(text, err)}
	}
	m := meter{}
	metered := m.rewrite(written, 0)
	return &Expression{written: written, metered: metered, calls: m.calls, cost: m.cost + len(text)/bytesPerUnit}, nil
}

func syntaxHint(text string, err error) string {
	located, ok := errors.AsType[syntax.SyntaxError](err)
	switch {
	case !ok && strings.Contains(text, "`"):
		return ": what stands between backticks must be JSON"
	case !ok:
		return ""
	case strings.TrimSpace(text) == "":
		return ": it is empty"
	case located.Offset >= len(text):
		return ": it ends too early"
	}
	rest := strings.ToValidUTF8(text[max(located.Offset, 0):], "")
	if strings.HasPrefix(rest, "-") || strings.HasPrefix(rest, "/") {
		return " from " + report.Code(rest) + " on: a key with a hyphen or a slash needs double quotes"
	}
	if rest != "" && '0' <= rest[0] && rest[0] <= '9' {
		return " from " + report.Code(rest) + " on: a number needs backticks"
	}
	return " from " + report.Code(rest) + " on"
}

// Reorders reports whether evaluating the expression can change the data: sort_by sorts in place.
func (e *Expression) Reorders() bool { return slices.Contains(e.calls, "sort_by") }

// nesting bounds from above how deep the parser will recurse: once for each open bracket, and once
// for each link of a chain such as `!a[*].b` that is still open around it.
func nesting(text string) int {
	type level struct{ base, floor, depth int }
	var outer []level
	var here level
	deepest := 0
	for i := 0; i < len(text) && deepest <= deepestExpression; i++ {
		switch c := text[i]; c {
		case '\'', '"', '`':
			end := closingQuote(text, i)
			if c == '`' {
				deepest = max(deepest, here.depth+jsonNesting(text[i:end]))
			}
			i = end
		case '(', '[', '{':
			here.depth++
			outer = append(outer, here)
			here = level{here.depth, here.depth, here.depth}
		case ')', ']', '}':
			if len(outer) > 0 {
				here, outer = outer[len(outer)-1], outer[:len(outer)-1]
			}
		case '.', '!', '*':
			if !strings.HasPrefix(text[i:], "!=") {
				here.depth++
			}
		case ',':
			here.floor, here.depth = here.base, here.base
		case '|', '=', '<', '>':
			here.depth = here.floor
		case '&':
			if strings.HasPrefix(text[i:], "&&") {
				i++
				here.depth = here.floor
			} else { // an expression reference takes all up to the comma, and many frames to call
				here.depth += 4
				here.floor = here.depth
			}
		}
		deepest = max(deepest, here.depth)
	}
	return deepest
}

// closingQuote returns the offset of the quote that closes the one at start, or the end of the text.
// In a raw string, a backslash escapes only the quote.
func closingQuote(text string, start int) int {
	quote := text[start]
	for i := start + 1; i < len(text); i++ {
		if text[i] == quote {
			return i
		}
		if text[i] == '\\' && (quote != '\'' || strings.HasPrefix(text[i:], `\'`)) {
			i++
		}
	}
	return len(text)
}

func jsonNesting(text string) int {
	depth, deepest := 0, 0
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '"':
			i = closingQuote(text, i)
		case '[', '{':
			depth++
			deepest = max(deepest, depth)
		case ']', '}':
			depth--
		}
	}
	return deepest
}
