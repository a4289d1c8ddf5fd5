package compare

import (
	"cmp"
	"slices"
	"strings"

	"whymatch/engine/internal/base/lazy"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// pair is some rules of the old side, and those that take their place. One side can be empty.
type pair struct {
	units [2][]*unit
	// hasChanged is set if the two may treat some request differently.
	hasChanged bool
	// isEdited is false where the rules are the same, and only what is around them may have changed.
	isEdited bool
	// data has the documents of each cluster text that the rules may read, and that the other text lacks.
	data [2][]*yamlnode.Node
}

func (p *pair) any() *unit { return slices.Concat(p.units[after], p.units[before])[0] }

func (p *pair) writes() bool { return p.any().writes() }

func (p *pair) hasBothSides() bool { return len(p.units[before]) > 0 && len(p.units[after]) > 0 }

// changesDialect is true of a rewrite into CEL, or out of it.
func (p *pair) changesDialect() bool {
	return p.hasBothSides() && p.units[before][0].language() != p.units[after][0].language()
}

// title names the rules of the new side, or else of the old.
func (p *pair) title() string {
	units := p.units[after]
	if len(units) == 0 {
		units = p.units[before]
	}
	var titles []string
	for _, u := range units {
		titles = append(titles, report.Code(u.info.Title()))
	}
	return report.Join(titles, "and")
}

// join puts two units, and all that they are paired with, in one pair.
func join(a, b *unit) {
	from, into := b.pair, a.pair
	if from == into {
		return
	}
	for i, units := range from.units {
		for _, u := range units {
			u.pair = into
			into.units[i] = append(into.units[i], u)
		}
	}
	into.isEdited = into.isEdited || from.isEdited
}

// pairUp finds for each rule those that take its place: by name, or by sameness, or else by likeness.
func pairUp(units [2][]*unit) (pairs []*pair) {
	for i := range units {
		for _, u := range units[i] {
			u.pair = &pair{}
			u.pair.units[i] = []*unit{u}
		}
	}
	joinBy(units, func(u *unit) string { return u.id() + u.print })
	joinBy(units, (*unit).id)
	joinBy(units, func(u *unit) string { return u.print })

	var edited [2][]*unit
	for i := range units {
		for _, u := range units[i] {
			p := u.pair
			if p.isEdited = !p.hasBothSides() || p.units[before][0].print != p.units[after][0].print; p.isEdited {
				edited[i] = append(edited[i], u)
			}
		}
	}
	joinAlike(edited, isOnePolicy(units[before]) && isOnePolicy(units[after]))
	for _, u := range slices.Concat(edited[:]...) {
		joinWriters(u, edited)
	}
	isListed := map[*pair]bool{}
	for _, u := range slices.Concat(units[after], units[before]) {
		if !isListed[u.pair] {
			isListed[u.pair] = true
			pairs = append(pairs, u.pair)
		}
	}
	return pairs
}

// joinBy pairs the single units that have the same key, in their order.
func joinBy(units [2][]*unit, key func(*unit) string) {
	waiting := map[string][]*unit{}
	for _, u := range units[before] {
		if !u.pair.hasBothSides() {
			waiting[key(u)] = append(waiting[key(u)], u)
		}
	}
	for _, u := range units[after] {
		if found := waiting[key(u)]; len(found) > 0 && !u.pair.hasBothSides() {
			join(found[0], u)
			waiting[key(u)] = found[1:]
		}
	}
}

// joinWriters takes the edited mutations or generations of one policy together, since what they write is compared as a whole.
func joinWriters(u *unit, edited [2][]*unit) {
	for _, other := range slices.Concat(edited[:]...) {
		if other.Document == u.Document && u.writes() && other.info.Type == u.info.Type {
			join(u, other)
		}
	}
}

func isOnePolicy(units []*unit) bool {
	return len(units) > 0 && units[0].Document == units[len(units)-1].Document
}

// A rule is taken for a part of another if it has this share of its words in common with it.
const leastLikeness = 0.6

// joinAlike pairs each single unit with the edited one that is most like it, so that a rename, a split
// and a rewrite are each one pair. Of two lone policies, one takes the place of the other in any case.
func joinAlike(edited [2][]*unit, areLone bool) {
	words := map[*unit]map[string]bool{}
	isSingle := map[*unit]bool{}
	for _, u := range slices.Concat(edited[:]...) {
		words[u] = wordsOf(u)
		isSingle[u] = !u.pair.hasBothSides()
	}
	for i := range edited {
		for _, u := range edited[i] {
			var best *unit
			most := leastLikeness
			for _, other := range edited[1-i] {
				isOfOnePolicy := areLone || other.info.Policy == u.info.Policy
				if !isSingle[u] || other.info.Type != u.info.Type || !isOfOnePolicy && !sharesResource(u, other) {
					continue
				}
				likeness := overlap(words[u], words[other])
				if isSingle[other] && isOfOnePolicy {
					likeness++
				}
				if u.info.Rule != "" && other.info.Rule == u.info.Rule {
					likeness += leastLikeness / 2
				}
				if likeness > most {
					best = other
					most = likeness
				}
			}
			if best != nil {
				join(u, best)
			}
		}
	}
}

func sharesResource(a, b *unit) bool {
	return slices.ContainsFunc(a.resources, func(name string) bool { return slices.Contains(b.resources, name) })
}

func overlap(a, b map[string]bool) float64 {
	shared := 0
	for word := range a {
		if b[word] {
			shared++
		}
	}
	return float64(shared) / float64(cmp.Or(min(len(a), len(b)), 1))
}

var word = lazy.Regexp(`[a-z0-9]{2,}`)

// grammar is the words that most policies have, whatever they are about.
var grammar = strings.Fields(`validate validations mutate mutations generate pattern anypattern message expression expressions cel deny conditions
	any all key value operator foreach list element request object spec metadata has orvalue variables name true false in is the be to of
	must not and or for are patchstrategicmerge applyconfiguration patchtype containers container failureaction enforce audit`)

// wordsOf has the words of a unit's names, of its body and of its messages.
func wordsOf(u *unit) map[string]bool {
	words := map[string]bool{}
	text := u.info.Title() + yamlnode.JSON(without(u.node, framingFields))
	for _, found := range word().FindAllString(strings.ToLower(text), -1) {
		words[found] = true
	}
	for _, common := range grammar {
		delete(words, common)
	}
	return words
}
