package agreement

import (
	"slices"

	"go.yaml.in/yaml/v3"

	"whymatch/engine/report"
	"whymatch/engine/verify/agreement/tree"
)

// Shrink removes documents, fields and items for as long as judge finds the same kind of
// difference. judge returns nil where there is none.
func Shrink(d *Difference, judge func(Case) *Difference) *Difference {
	kind := d.Kind
	try := func(source report.Source, documents []*yaml.Node) bool {
		smaller := judge(Case{Name: d.Case.Name, Live: d.Case.Live, Scenario: d.Case.WithText(source, tree.Write(documents))})
		if smaller == nil || smaller.Kind != kind {
			return false
		}
		d = smaller
		return true
	}
	// Whole documents go first, because each later question is quicker for it.
	for _, source := range report.Sources {
		for i := range slices.Backward(tree.Read(d.Case.Text(source))) {
			try(source, slices.Delete(tree.Read(d.Case.Text(source)), i, i+1))
		}
	}
	for _, source := range report.Sources {
		for i := range tree.Read(d.Case.Text(source)) {
			for next := 0; ; {
				documents := tree.Read(d.Case.Text(source))
				places := tree.Places(documents[i])
				if next >= len(places) {
					break
				}
				places[next].Remove()
				if !try(source, documents) {
					next++
				}
			}
		}
	}
	return d
}
