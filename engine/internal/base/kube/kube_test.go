package kube

import (
	"regexp"
	"strings"
	"testing"
)

func TestParseKind(t *testing.T) {
	for text, want := range map[string]KindSelector{
		"Pod":                                {"*", "*", "Pod", ""},
		"v1/Pod":                             {"*", "v1", "Pod", ""},
		"Pod/exec":                           {"*", "*", "Pod", "exec"},
		"Pod.exec":                           {"*", "*", "Pod", "exec"},
		"v1/Pod/exec":                        {"*", "v1", "Pod", "exec"},
		"*/scale":                            {"*", "*", "*", "scale"},
		"*/Pod":                              {"*", "*", "Pod", ""},
		"apps/Deployment":                    {"*", "*", "apps", "Deployment"},
		"networking.k8s.io/v1/NetworkPolicy": {"networking.k8s.io", "v1", "NetworkPolicy", ""},
		"apps/v1/Deployment.scale":           {"apps", "v1", "Deployment", "scale"},
		"a/b/c/d/e":                          {},
	} {
		if got := ParseKind(text); got != want {
			t.Errorf("%s: got %+v, want %+v", text, got, want)
		}
	}
}

// FuzzParseKind wants a selector, spelt out in full, to be read as itself.
func FuzzParseKind(f *testing.F) {
	for _, text := range []string{"", "*/*", "Pod.exec", "apps/v1/Deployment/scale", "a.b/v1/C", "//", "v1/"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		s := ParseKind(text)
		if again := ParseKind(strings.Join([]string{s.Group, s.Version, s.Kind, s.SubResource}, "/")); again != s {
			t.Errorf("%q is %+v, and in full %+v", text, s, again)
		}
		if kind := BareKind(text); !strings.Contains(text, kind) && !strings.Contains(kind, "/") {
			t.Errorf("%q has the kind %q", text, kind)
		}
	})
}

// FuzzWildcard compares with a regular expression in which only * and ? are special.
func FuzzWildcard(f *testing.F) {
	for _, pair := range [][2]string{{"team-*", "team-"}, {"a?c", "aéc"}, {"[ab]*", "[ab]c"}, {"{a,b}?", "a1"}, {`\*`, `\x`}, {"**a*?", "a"}, {"?", ""}, {"*/*", "a/b/c"}} {
		f.Add(pair[0], pair[1])
	}
	f.Fuzz(func(t *testing.T, pattern, text string) {
		expression, err := regexp.Compile(`(?s)^` + strings.NewReplacer(`\\`, `\\`, `\*`, ".*", `\?`, ".").Replace(regexp.QuoteMeta(pattern)) + "$")
		text = string([]rune(text))
		if err != nil {
			return
		}
		if got := Wildcard(pattern, text); got != expression.MatchString(text) {
			t.Errorf("%q against %q: %v", pattern, text, got)
		}
	})
}
