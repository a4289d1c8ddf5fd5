package random

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// reference is <name>, with a mark before the name, and a column, a chance or a count after it.
var reference = regexp.MustCompile(`<([=~^#]?)([a-z][a-z0-9-]*)(?:\.(\w+))?(?: (\d+)%| (\d+)-(\d+))?>`)

const (
	// usualChance is how often <~name> is the scenario's usual value, which is what makes
	// policies and requests meet.
	usualChance = 0.85
	// maxRecursion is how deep a rule nests in itself before it takes its first choice.
	maxRecursion = 2
)

// expander draws one scenario from a grammar.
type expander struct {
	grammar       grammar
	dice          *rand.Rand
	usual, latest map[string]string
	counts, depth map[string]int
}

func newExpander(g grammar, dice *rand.Rand) *expander {
	return &expander{g, dice, map[string]string{}, map[string]string{}, map[string]int{}, map[string]int{}}
}

func (e *expander) expand(text string) string {
	if !strings.Contains(text, "<") {
		return text
	}
	return reference.ReplaceAllStringFunc(text, func(written string) string {
		m := reference.FindStringSubmatch(written)
		mark, name, column := m[1], m[2], m[3]
		switch {
		case mark == "#":
			e.counts[name]++
			return strconv.Itoa(e.counts[name])
		case column != "":
			if _, taken := e.latest[name]; !taken {
				e.value("=", name)
			}
			cells := strings.Split(e.latest[name], cellSeparator)
			return e.expand(strings.TrimSpace(cells[slices.Index(e.grammar[name].columns, column)]))
		case m[4] == "" && m[5] == "":
			return e.value(mark, name)
		}
		var items strings.Builder
		for range e.repeats(m[4], m[5], m[6]) {
			if item := e.value(mark, name); item != "" {
				items.WriteString(item + ", ")
			}
		}
		return items.String()
	})
}

func (e *expander) repeats(percent, least, most string) int {
	number := func(text string) int { n, _ := strconv.Atoi(text); return n }
	if percent == "" {
		// The smaller of two draws: short lists are the common ones.
		span := number(most) - number(least) + 1
		return number(least) + min(e.dice.IntN(span), e.dice.IntN(span))
	}
	if e.dice.IntN(100) < number(percent) {
		return 1
	}
	return 0
}

// value is the text that a reference stands for. A table stands for nothing: it only takes a row.
func (e *expander) value(mark, name string) string {
	switch {
	case mark == "^":
	case mark == "=" || mark == "~" && e.dice.Float64() < usualChance:
		if _, drawn := e.usual[name]; !drawn {
			e.usual[name] = e.draw(name)
		}
		e.latest[name] = e.usual[name]
	default:
		e.latest[name] = e.draw(name)
	}
	if len(e.grammar[name].columns) > 0 {
		return ""
	}
	return e.latest[name]
}

func (e *expander) draw(name string) string {
	r := e.grammar[name]
	e.depth[name]++
	defer func() { e.depth[name]-- }()
	i := 0
	if e.depth[name] <= maxRecursion {
		for n := e.dice.IntN(r.weight); n >= r.choices[i].weight; i++ {
			n -= r.choices[i].weight
		}
	}
	if len(r.columns) > 0 {
		return r.choices[i].text
	}
	return e.expand(r.choices[i].text)
}
