package jmespath

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"regexp/syntax"
	"strings"
	"unicode/utf8"
)

const (
	deepestRegex  = 1000 // levels that the compiler recurses through; x{0,n} makes 2n of them
	stepsPerUnit  = 8    // of the matcher: one instruction for one byte
	classCost     = 500  // of parsing a Unicode class such as \pL
	longestRepeat = 16   // of what random makes of * and +
)

// shape is what a regular expression will be once its counted repeats are written out.
type shape struct {
	size, depth int
	unbounded   bool
}

func measure(re *syntax.Regexp) shape {
	s := shape{size: 1, unbounded: re.Op == syntax.OpStar || re.Op == syntax.OpPlus || re.Max < 0}
	if re.Op == syntax.OpLiteral {
		s.size = len(re.Rune)
	}
	for _, sub := range re.Sub {
		inner := measure(sub)
		s = shape{s.size + inner.size, max(s.depth, inner.depth+1), s.unbounded || inner.unbounded}
	}
	if re.Op == syntax.OpRepeat {
		s.size *= max(re.Min, re.Max, 1)
		s.depth += 2 * max(re.Max-re.Min, 0)
	}
	return s
}

// parseRegex also pays for compiling the pattern.
func (b *Budget) parseRegex(pattern string, flags syntax.Flags) (*syntax.Regexp, shape, error) {
	if err := b.Spend(len(pattern) + classCost*(strings.Count(pattern, `\p`)+strings.Count(pattern, `\P`))); err != nil {
		return nil, shape{}, err
	}
	if groupNesting(pattern) > MaxDepth {
		return nil, shape{}, ErrDepth
	}
	re, err := syntax.Parse(pattern, flags)
	if err != nil {
		return nil, shape{}, fmt.Errorf("cannot read %s as a regular expression in RE2 syntax", Quote(pattern))
	}
	s := measure(re)
	if s.depth > deepestRegex {
		return nil, s, &Error{Limit, "a regular expression in it repeats or nests too deeply"}
	}
	return re, s, b.Spend(4 * s.size)
}

func groupNesting(pattern string) int {
	depth, deepest := 0, 0
	for i := 0; i < len(pattern); i++ {
		switch pattern[i] {
		case '\\':
			i++
		case '(':
			depth++
			deepest = max(deepest, depth)
		case ')':
			depth = max(depth-1, 0)
		}
	}
	return deepest
}

// compileRegex also pays for one pass over the text.
func (b *Budget) compileRegex(pattern, text string) (*regexp.Regexp, shape, error) {
	_, s, err := b.parseRegex(pattern, syntax.Perl)
	if err == nil {
		err = b.Spend(s.size * len(text) / stepsPerUnit)
	}
	if err != nil {
		return nil, s, err
	}
	re, err := regexp.Compile(pattern)
	return re, s, err
}

// Regex reports whether a regular expression matches somewhere in text. The error is a limit, or a
// phrase about a pattern that is not valid.
func (b *Budget) Regex(pattern, text string) (bool, error) {
	re, _, err := b.compileRegex(pattern, text)
	return err == nil && re.MatchString(text), err
}

func regexMatch(c call) (any, error) { return c.budget.Regex(c.text(0), c.spelled(1)) }

func regexReplaceAll(c call) (any, error) { return c.regexReplace((*regexp.Regexp).ReplaceAllString) }

func regexReplaceAllLiteral(c call) (any, error) {
	return c.regexReplace((*regexp.Regexp).ReplaceAllLiteralString)
}

// regexReplace pays match by match before it replaces anything.
func (c call) regexReplace(replaceAll func(re *regexp.Regexp, text, template string) string) (any, error) {
	text, template := c.spelled(1), c.spelled(2)
	re, s, err := c.budget.compileRegex(c.text(0), text)
	if err != nil {
		return nil, err
	}
	groups := strings.Count(template, "$")
	re.ReplaceAllStringFunc(text, func(match string) string {
		must(c.budget.SpendBytes(len(template) + groups*len(match)))
		if s.unbounded { // the search for each match may have read to the end
			must(c.budget.SpendBytes(s.size * len(text) / stepsPerUnit))
		}
		return ""
	})
	return replaceAll(re, text, template), nil
}

// random gives one of the strings that Kyverno could give, the same one for the same scenario.
// Its patterns are POSIX, so `\d` is an error.
func random(c call) (any, error) {
	if c.text(0) == "" {
		return nil, fmt.Errorf("needs a pattern")
	}
	re, _, err := c.budget.parseRegex(c.text(0), syntax.POSIX)
	if err != nil {
		return nil, err
	}
	g := generator{budget: c.budget, dice: rand.New(rand.NewPCG(uint64(c.budget.Spent), 0))}
	g.write(re)
	return string(g.out), nil
}

type generator struct {
	budget *Budget
	dice   *rand.Rand
	out    []byte
}

func (g *generator) write(re *syntax.Regexp) {
	must(g.budget.Spend(1 + len(re.Rune)/bytesPerUnit))
	switch re.Op {
	case syntax.OpLiteral:
		g.out = append(g.out, string(re.Rune)...)
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		g.writeOneOf([]rune{'a', 'z'})
	case syntax.OpCharClass:
		g.writeOneOf(re.Rune)
	case syntax.OpAlternate:
		g.write(re.Sub[g.dice.IntN(len(re.Sub))])
	case syntax.OpQuest:
		g.repeat(re.Sub[0], 0, 1)
	case syntax.OpStar:
		g.repeat(re.Sub[0], 0, -1)
	case syntax.OpPlus:
		g.repeat(re.Sub[0], 1, -1)
	case syntax.OpRepeat:
		g.repeat(re.Sub[0], re.Min, re.Max)
	default:
		for _, sub := range re.Sub {
			g.write(sub)
		}
	}
}

func (g *generator) repeat(re *syntax.Regexp, least, most int) {
	if most < 0 {
		most = least + longestRepeat
	}
	for range least + g.dice.IntN(most-least+1) {
		g.write(re)
	}
}

// writeOneOf picks a character from ranges, given as pairs of bounds.
func (g *generator) writeOneOf(bounds []rune) {
	if len(bounds) > 0 {
		i := 2 * g.dice.IntN(len(bounds)/2)
		g.out = utf8.AppendRune(g.out, bounds[i]+g.dice.Int32N(bounds[i+1]-bounds[i]+1))
	}
}
