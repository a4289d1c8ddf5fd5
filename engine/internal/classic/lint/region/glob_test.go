package region

import (
	"testing"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
)

// words returns every word of up to some letters.
func words(alphabet string, longest int) []string {
	all := []string{""}
	for i := 0; len(all[i]) < longest; i++ {
		for _, letter := range alphabet {
			all = append(all, all[i]+string(letter))
		}
	}
	return all
}

func TestPatternsAgainstEveryShortText(t *testing.T) {
	patterns, texts := words("ab*?", 3), words("abc", 5)
	fits := map[string][]bool{}
	for _, pattern := range patterns {
		for _, text := range texts {
			fits[pattern] = append(fits[pattern], kube.Wildcard(pattern, text))
		}
	}
	for _, a := range patterns {
		for _, b := range patterns {
			var shared, onlyA bool
			for i := range texts {
				shared = shared || fits[a][i] && fits[b][i]
				onlyA = onlyA || fits[a][i] && !fits[b][i]
			}
			var p Prover
			if p.meet(a, b) != shared {
				t.Errorf("meet(%q, %q) is not %t", a, b, shared)
			}
			if p.within(a, b) && onlyA {
				t.Errorf("%q is not within %q", a, b)
			}
		}
	}
}

func TestASpentProverProvesNothing(t *testing.T) {
	r := Region{OneOf(Names, yamlnode.From("a"), "a"), OneOf(Names, yamlnode.From("b"), "b")}
	if fresh := new(Prover); fresh.Conflict(r) == nil || !fresh.Implies(r[:1], r[:1]) {
		t.Error("a fresh prover fails")
	}
	if spent := (&Prover{spent: work}); spent.Conflict(r) != nil || spent.Implies(r[:1], r[:1]) {
		t.Error("a spent prover goes on")
	}
}
