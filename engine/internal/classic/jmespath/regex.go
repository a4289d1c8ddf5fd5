package jmespath

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"regexp/syntax"
	"strings"
	"unicode/utf8"

	"whymatch/engine/internal/base/show"
)

const (
	classCost     = 500 // of parsing a Unicode class such as \pL
	longestRepeat = 16  // of what random makes of * and +
	idleShare     = 4   // of a program's instructions, one in this many is taken to be live at a byte
	shortText     = 128 // bytes that are cheaper to search again and again than to meter
)

// shape is what a regular expression will be once its counted repeats are written out.
type shape struct {
	size      int
	unbounded bool
}

// searchCost is the price of reading some bytes. The matcher has no hook for counting its work.
func (s shape) searchCost(bytes int) int { return bytes * (2 + s.size/idleShare) / stepsPerUnit }

func measure(re *syntax.Regexp) shape {
	s := shape{size: 1, unbounded: re.Op == syntax.OpStar || re.Op == syntax.OpPlus || re.Max < 0}
	if re.Op == syntax.OpLiteral {
		s.size = len(re.Rune)
	}
	for _, sub := range re.Sub {
		inner := measure(sub)
		s.size += inner.size
		s.unbounded = s.unbounded || inner.unbounded
	}
	if re.Op == syntax.OpRepeat {
		s.size *= max(re.Min, re.Max, 1)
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
		return nil, shape{}, fmt.Errorf("cannot read %s as a regular expression in RE2 syntax", show.Quote(pattern))
	}
	s := measure(re)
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

// reach bounds how much of a text one search can read.
func reach(re *syntax.Regexp, s shape, text string) int {
	if !s.unbounded && re.Op == syntax.OpConcat && re.Sub[0].Op == syntax.OpBeginText {
		return min(len(text), s.size*utf8.UTFMax)
	}
	return len(text)
}

// Regex reports whether a regular expression matches somewhere in text. The error is a limit, or a
// phrase about a pattern that is not valid.
func (b *Budget) Regex(pattern, text string) (bool, error) {
	parsed, s, err := b.parseRegex(pattern, syntax.Perl)
	if err != nil {
		return false, err
	}
	if err := b.Spend(s.searchCost(reach(parsed, s, text))); err != nil {
		return false, err
	}
	return regexp.MatchString(pattern, text)
}

func regexMatch(c call) (any, error) { return c.budget.Regex(c.text(0), c.spelled(1)) }

func regexReplaceAll(c call) (any, error) { return c.regexReplace((*regexp.Regexp).ReplaceAllString) }

func regexReplaceAllLiteral(c call) (any, error) {
	return c.regexReplace((*regexp.Regexp).ReplaceAllLiteralString)
}

// regexReplace pays for every search and for the result before it replaces anything.
func (c call) regexReplace(replaceAll func(re *regexp.Regexp, text, template string) string) (any, error) {
	text, template := c.spelled(1), c.spelled(2)
	parsed, s, err := c.budget.parseRegex(c.text(0), syntax.Perl)
	if err != nil {
		return nil, err
	}
	re, err := regexp.Compile(c.text(0))
	if err != nil {
		return nil, err
	}
	must(c.budget.Spend(s.searchCost(reach(parsed, s, text))))
	matches := len(text) + 1
	if len(text) > shortText {
		matches = c.budget.countMatches(re, parsed, s, text)
	}
	must(c.budget.SpendWriting(matches*len(template) + strings.Count(template, "$")*len(text)))
	return replaceAll(re, text, template), nil
}

// countMatches searches as a replacement does, and pays for what each search reads past its match.
// That is next to nothing for `\s+`, and all the rest of the text for `a*b|a`.
func (b *Budget) countMatches(re *regexp.Regexp, parsed *syntax.Regexp, s shape, text string) (matches int) {
	// A reader has no way back, so later searches start one character early, for `^` and `\b` to see.
	resumed, err := regexp.Compile(`(?s:.)(?:` + parsed.String() + `)`)
	if err != nil {
		panic(ErrCost)
	}
	var reader strings.Reader
	for next := 0; ; re = resumed {
		_, before := utf8.DecodeLastRuneInString(text[:next])
		reader.Reset(text[next-before:])
		found := re.FindReaderIndex(&reader)
		if found == nil {
			break
		}
		matches++
		end := next - before + found[1]
		overshoot := len(text) - reader.Len() - end
		must(b.Spend(1 + overshoot*s.size/2)) // what keeps a search going is not idle
		if next == len(text) {
			break
		}
		_, width := utf8.DecodeRuneInString(text[next:])
		next = max(end, next+width) // an empty match must move on too
	}
	return matches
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
	g := generator{budget: c.budget, dice: rand.New(rand.NewPCG(uint64(c.budget.spent), 0))}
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
