package sorting

import (
	"strings"
	"testing"
)

func FuzzTransfer(f *testing.F) {
	f.Add(clusterPolicy + "---\nkind: List\nitems: [{kind: Secret, data: {a: &x b, c: *x}}, {kind: Namespace}]")
	f.Add("context: {operation: UPDATE}\nvariables: {a: 1}\nkind: ConfigMap\npassword: >\n  long enough\n")
	f.Fuzz(func(t *testing.T, text string) {
		sorted := Sort([]File{{Text: text}}, "")
		for _, piece := range sorted.Pieces {
			if lines := strings.Count(sorted.Scenario.Text(piece.Source), "\n"); piece.AtLine+piece.Lines-1 > lines {
				t.Errorf("%+v is outside its text of %d lines", piece, lines)
			}
		}
		if got := FromPlayground(PlaygroundFields{Resource: text, OldResource: text, Context: text, Config: text}); text != "" && got.Scenario.Request == "" {
			t.Error("the resource was lost")
		}
	})
}
