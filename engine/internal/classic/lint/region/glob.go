package region

import "whymatch/engine/internal/base/kube"

// meet reports whether some text may fit both patterns.
func (p *Prover) meet(a, b string) bool {
	if p.cannotAfford(1) || a == b || a == "*" || b == "*" {
		return true
	}
	return (kube.HasWildcard(a) || kube.HasWildcard(b)) && (p.cannotAfford(len(a)*len(b)) || align([]rune(a), []rune(b), true))
}

// within reports whether every text that fits inner is sure to fit outer.
func (p *Prover) within(inner, outer string) bool {
	if p.cannotAfford(1) {
		return false
	}
	return inner == outer || outer == "*" || kube.HasWildcard(outer) && !p.cannotAfford(len(inner)*len(outer)) && align([]rune(inner), []rune(outer), false)
}

// align lays two patterns side by side. The wildcards of b take what stands in a. Those of a do the
// same if mutual is set, and otherwise need a wildcard at least as wide to take them.
func align(a, b []rune, mutual bool) bool {
	// row[j] says whether the part of a that is done can be laid along b[:j].
	row := make([]bool, len(b)+1)
	next := make([]bool, len(b)+1)
	row[0] = true
	for i := 0; ; i++ {
		clear(next)
		more := i < len(a)
		for j := range row {
			if !row[j] {
				continue
			}
			starA := mutual && more && a[i] == '*'
			starB := j < len(b) && b[j] == '*'
			switch {
			case starA || starB: // the star ends here, or takes one more
				next[j] = true
				if j < len(b) {
					row[j+1] = true
				}
			case more && j < len(b) && a[i] != '*' && (a[i] == b[j] || b[j] == '?' || mutual && a[i] == '?'):
				next[j+1] = true
			}
		}
		if !more {
			return row[len(b)]
		}
		row, next = next, row
	}
}
