package spelling

import "testing"

func TestClosest(t *testing.T) {
	known := []string{"any", "all", "name", "names", "namespaces", "jmesPath"}
	for word, want := range map[string]string{
		"Names": "names", "namespace": "namespaces", "namepsaces": "namespaces", "JMESPATH": "jmesPath",
		"and": "any", "or": "", "labels": "", "": "",
	} {
		if got := Closest(word, known); got != want {
			t.Errorf("Closest(%q) = %q, want %q", word, got, want)
		}
	}
}
