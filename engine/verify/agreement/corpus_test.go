package agreement

import "testing"

func TestTheEngineAgreesWithKyverno(t *testing.T) {
	judge := NewJudge()
	for _, path := range []string{"testdata/corpus.jsonl.gz", "testdata/found.jsonl"} {
		for _, c := range readAll(t, path) {
			if d := judge(c); d != nil {
				t.Error(d)
			}
		}
	}
}
