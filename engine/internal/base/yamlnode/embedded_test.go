package yamlnode

import (
	"errors"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
)

func requireAsKubectl(t *testing.T, text string) {
	t.Helper()
	want, wantErr := readAsKubectl(text)
	n, err := Embedded(text)
	if (err == nil) != (wantErr == nil) || err == nil && !reflect.DeepEqual(throughJSON(n.Value()), want) {
		t.Errorf("%q: want %#v (%v), got %#v (%v)", text, want, wantErr, n.Value(), err)
	}
}

func TestEmbeddedYAMLIsReadAsKyvernoDoes(t *testing.T) {
	for _, text := range append(samples, "", "# nothing", "---\n- a\n---\n- [", "  a: 1\nb: 2", "a: [", "\ufeffa: 1\r\nb: 2\rc: 3", "%YAML 1.1\n---\na: b", "{[a]: b}") {
		requireAsKubectl(t, text)
	}
}

func TestScalarsHaveKubectlsTypes(t *testing.T) {
	tags := []string{"", "", "", "", "", "", "!!int ", "!!float ", "!!bool ", "!!null ", "!!str ", "!!binary ", "!!timestamp ", "!!other ", "!own "}
	parts := strings.Fields(`0 1 7 8 10 - + . _ e E x o O b 0x 0o 0b F ~ y Y n N yes Yes yES on On OFF no true True tRUE null Null nULL
		.inf .nan 9223372036854775807 18446744073709551615 2001-12-14 T21:59:43Z << aGk= //8=`)
	random := rand.New(rand.NewPCG(1, 2))
	for range 5_000 {
		text := "- " + tags[random.IntN(len(tags))]
		for range 1 + random.IntN(4)*random.IntN(2) {
			text += parts[random.IntN(len(parts))]
		}
		// The two parsers disagree only on a sign after `0o`, which one takes for a number.
		if digits := strings.ReplaceAll(text, "_", ""); !strings.Contains(digits, "0o+") && !strings.Contains(digits, "0o-") {
			requireAsKubectl(t, text)
		}
	}
}

func TestEmbeddedYAMLHasLimits(t *testing.T) {
	bomb := "- &a [x, x]\n" + strings.Repeat("- &b [*a, *a]\n- &a [*b, *b]\n", 20)
	for _, text := range []string{bomb, strings.Repeat("[", 5_000), "&a [*a]"} {
		if _, err := Embedded(text); !errors.Is(err, ErrPastLimit) {
			t.Errorf("%.30q: %v", text, err)
		}
	}
}

// FuzzEmbedded wants the value that Kyverno's library gives, wherever both read the text.
func FuzzEmbedded(f *testing.F) {
	for _, text := range samples {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		n, err := Embedded(text)
		if err != nil {
			return
		}
		if want, err := readAsKubectl(text); err == nil && !reflect.DeepEqual(throughJSON(n.Value()), want) {
			t.Errorf("%q: want %#v, got %#v", text, want, n.Value())
		}
	})
}
