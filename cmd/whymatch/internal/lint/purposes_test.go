package lint

import (
	"testing"

	"go.yaml.in/yaml/v3"
)

func TestAScriptThatExpectsARefusal(t *testing.T) {
	const sends = "content: kubectl apply -f bad.yaml\ncheck: "
	for script, expects := range map[string]bool{
		sends + "\n  (contains($stderr, 'is not allowed')): true":                            true,
		sends + "\n  (contains($stderr, 'is not allowed')): false":                           false,
		sends + "\n  (contains($stderr, 'Warning')): true":                                   false,
		sends + "\n  ($error == null): true":                                                 false,
		`content: "if kubectl apply -f bad.yaml\nthen \n  echo No.\n  exit 1\nfi"`:           true,
		`content: "if kubectl apply -f bad.yaml; then exit 1; fi"`:                           true,
		`content: "if kubectl apply -f bad.yaml; then echo Yes.; else exit 1; fi"`:           false,
		`content: "if kubectl apply -f bad.yaml 2>&1 | grep -q Warning; then\n  exit 1\nfi"`: false,
	} {
		var step map[string]any
		if err := yaml.Unmarshal([]byte(script), &step); err != nil {
			t.Fatal(err)
		}
		if got := fileOfFailingScript(step); (got == "bad.yaml") != expects {
			t.Errorf("%s\nexpects %q to be refused", script, got)
		}
	}
}
