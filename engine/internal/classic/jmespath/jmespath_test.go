package jmespath

import (
	"encoding/json"
	"fmt"
	"reflect"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"testing"
	"time"

	"whymatch/engine/internal/base/show"
)

func search(text string) (any, error) {
	expression, err := Parse(text)
	if err != nil {
		return nil, err
	}
	data := map[string]any{
		"labels": map[string]any{"app": "web", "env": "prod"},
		"ports":  []any{map[string]any{"port": 443.0}, map[string]any{"port": 80.0, "name": "http"}},
		"long":   strings.Repeat("a", 100_000),
	}
	return New(Host{Now: time.Date(2026, 1, 2, 3, 4, 5, 0, time.UTC)}).Search(expression, data, NewBudget())
}

// In these tables ´ stands for a backtick.
func ticks(text string) string { return strings.ReplaceAll(text, "´", "`") }

var results = map[string]string{
	`labels.tier || 'none'`:                                      `"none"`,
	`ports[].name`:                                               `["http"]`,
	`ports[?port > ´100´] | length(@)`:                           `1`,
	`labels.*`:                                                   `["web","prod"]`,
	`sort_by(ports, &port)[0].name`:                              `"http"`,
	`[keys(labels), values(labels)][]`:                           `["app","env","web","prod"]`,
	`join('-', split('a.b', '.'))`:                               `"a-b"`,
	`add('1Gi', '512Mi')`:                                        `"1536Mi"`,
	`subtract('1h', '90s')`:                                      `"58m30s"`,
	`multiply(´3´, '250m')`:                                      `"750m"`,
	`divide('1Gi', '256Mi')`:                                     `4`,
	`modulo(´7´, ´4´)`:                                           `3`,
	`sum(['1k', '500'])`:                                         `"1500"`,
	`round(´1.256´, ´2´)`:                                        `1.26`,
	`base64_decode(base64_encode('é'))`:                          `"é"`,
	`compare('a', 'b')`:                                          `-1`,
	`equal_fold(to_upper('a'), to_lower('A'))`:                   `true`,
	`image_normalize('nginx')`:                                   `"docker.io/nginx:latest"`,
	`is_external_url('http://10.0.0.1/')`:                        `false`,
	`items(labels, 'k', 'v')[0]`:                                 `{"k":"app","v":"web"}`,
	`label_match({app: 'web'}, labels)`:                          `true`,
	`lookup(labels, 'env')`:                                      `"prod"`,
	`object_from_lists(['a', 'b'], [´1´])`:                       `{"a":1,"b":null}`,
	`parse_json('{"a": [1]}').a`:                                 `[1]`,
	`parse_yaml('a: on').a`:                                      `true`,
	`path_canonicalize('/a/../b/')`:                              `"/b"`,
	`pattern_match('w?b*', labels.app)`:                          `true`,
	`regex_match('^[a-f]{8}$', random('[a-f]{8}'))`:              `true`,
	`regex_replace_all('(a)', 'banana', '${1}!')`:                `"ba!na!na!"`,
	`regex_replace_all_literal('n', 'nun', '$0')`:                `"$0u$0"`,
	`replace(replace_all('aab', 'b', 'a'), 'a', '', ´2´)`:        `"a"`,
	`semver_compare('1.2.3', '>=1.2.0 <2.0.0')`:                  `true`,
	`[md5(''), sha1(''), sha256('')][].truncate(@, ´4´)`:         `["d41d","da39","e3b0"]`,
	`time_add(time_now(), '1h')`:                                 `"2026-01-02T04:04:05Z"`,
	`time_since('', '2026-01-02T03:00:05Z', '')`:                 `"4m0s"`,
	`time_diff(time_truncate(time_now_utc(), '1h'), time_now())`: `"4m5s"`,
	`time_after(time_now(), time_parse('1', '0'))`:               `true`,
	`time_before(time_now(), time_now())`:                        `false`,
	`time_between(time_now(), time_now(), time_now())`:           `false`,
	`time_to_cron(time_utc('2026-01-02T05:04:05+02:00'))`:        `"4 3 2 1 5"`,
	`to_boolean('TRUE')`:                                         `true`,
	`trim_prefix(trim('--ab-', '-'), 'a')`:                       `"b"`,
}

func TestResults(t *testing.T) {
	for text, want := range results {
		value, err := search(ticks(text))
		if got, _ := json.Marshal(value); err != nil || string(got) != want {
			t.Errorf("%s gives %s, %v; want %s", text, got, err, want)
		}
	}
}

func TestErrorsNameTheCause(t *testing.T) {
	for _, c := range []struct {
		text    string
		kind    Kind
		message string
	}{
		{`labels.tier`, MissingKey, "`labels` has no key `tier`"},
		{`other.a`, MissingKey, "nothing is named `other`"},
		{`labels.my-app`, Invalid, "needs double quotes"},
		{`ports[?port > 1]`, Invalid, "a number needs backticks"},
		{`upper('a')`, Invalid, "no function `upper`"},
		{`split('a')`, Invalid, "is given 1 argument"},
		{`to_upper(labels.tier)`, Invalid, "null (or a missing key)"},
		{`add(´1´, '1')`, Invalid, "the number `1` with the quantity"},
		{`divide(´1´, ´0´)`, Invalid, "divide by zero"},
		{`merge('a')`, Crash, "panic"},
		{`is_external_url('https://example.org')`, Outside, "DNS"},
		{`x509_decode('')`, Outside, "full engine"},
	} {
		if _, err := search(ticks(c.text)); err == nil || KindOf(err) != c.kind || !strings.Contains(err.Error(), c.message) {
			t.Errorf("%s gives %v, want %q", c.text, err, c.message)
		}
	}
}

func aliasBomb() string {
	text := "a0: &a0 [x, x]\n"
	for i := 1; i < 40; i++ {
		text += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i, i-1)
	}
	return text
}

func TestRunawaysEndInALimit(t *testing.T) {
	for name, text := range map[string]string{
		"a list that doubles":    "ports" + strings.Repeat(" | [@, @][]", 40),
		"a tree that doubles":    "to_string(ports" + strings.Repeat(" | [@, @]", 60) + ")",
		"a text that doubles":    "long" + strings.Repeat(" | join('', [@, @])", 30),
		"a text that squares":    "replace_all(long, 'a', long)",
		"a template":             "regex_replace_all('a', long, long)",
		"a search that squares":  "regex_replace_all('a*b|a', long, '')",
		"behind a filter":        "(ports" + strings.Repeat(" | [@, @][]", 40) + ")[?port] || 'a'",
		"a huge exponent":        "add('1e100000000', '1')",
		"a long regex":           "regex_match('(a{30}){30}b', long)",
		"a deep regex":           "regex_match('" + strings.Repeat("(", 900) + strings.Repeat(")", 900) + "', '')",
		"a wildcard":             "[" + strings.Repeat("pattern_match('*"+strings.Repeat("a?", 30)+"b*', long), ", 9) + "@]",
		"deep brackets":          strings.Repeat("[", 5000) + "a" + strings.Repeat("]", 5000),
		"deep negation":          strings.Repeat("!", 5000) + "a",
		"a long chain":           "a" + strings.Repeat(" || a", 5000),
		"deep JSON":              "parse_json('" + strings.Repeat("[", 5000) + strings.Repeat("]", 5000) + "')",
		"deep YAML":              "parse_yaml('" + strings.Repeat("- ", 5000) + "')",
		"an alias bomb":          "parse_yaml('" + aliasBomb() + "')",
		"a long random string":   "random('((((((a+)+)+)+)+)+)+')",
		"a long range of semver": "semver_compare('1.0.0', '" + strings.Repeat(">0.1.0 ", 5000) + "')",
	} {
		if _, err := search(text); KindOf(err) != Limit {
			t.Errorf("%s gives %v", name, err)
		}
	}
}

func TestPaths(t *testing.T) {
	expression, err := Parse(`contains(a."b-c"[0].d[*].e, f) || g | h`)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, path := range expression.Paths() {
		got = append(got, show.Path(path))
	}
	if want := []string{`a."b-c"[0].d`, "f", "g"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func FuzzSearch(f *testing.F) {
	for text := range results {
		f.Add(ticks(text))
	}
	f.Fuzz(func(t *testing.T, text string) {
		value, err := search(text)
		if _, ours := err.(*Error); err != nil && !ours { //nolint:errorlint // the very type is promised
			t.Fatalf("%q gives the foreign error %v", text, err)
		}
		if again, errAgain := search(text); show.Value(again) != show.Value(value) || !reflect.DeepEqual(err, errAgain) {
			t.Errorf("%q gives %v, %v and then %v, %v", text, value, err, again, errAgain)
		}
	})
}

// A count that is too low would let a replacement run unpaid.
func TestMatchesAreCountedAsAReplacementFindsThem(t *testing.T) {
	const text = "ab aab\néé b a"
	for _, pattern := range []string{`a`, `a*`, `a+b|a`, `\b`, `^a`, `(?m)^.`, `$`, `é`, `\s+`, ``, `z`, `\Qa`} {
		budget := NewBudget()
		parsed, s, err := budget.parseRegex(pattern, syntax.Perl)
		if err != nil {
			t.Fatal(err)
		}
		re := regexp.MustCompile(pattern)
		got := budget.countMatches(re, parsed, s, text)
		if want := len(re.FindAllString(text, -1)); got < want || got > 2*want {
			t.Errorf("%s has %d matches, and %d are counted", pattern, want, got)
		}
	}
}
