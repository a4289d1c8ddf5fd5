package accept

import (
	"testing"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/report"
)

func problemsOf(t *testing.T, text string) []report.Problem {
	t.Helper()
	read := yamlnode.Read(report.SourcePolicy, text)
	if len(read.Objects) != 1 {
		t.Fatalf("cannot read:\n%s\n%v", text, read.Problems)
	}
	p, e, _ := policy.Read(read.Objects[0])
	if e != nil {
		return Exception(e.Node)
	}
	fresh, _ := cluster.Parse("")
	return Policy(p, fresh)
}
