package expression

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/cel-go/cel"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/celpolicy/library"
	"whymatch/engine/report"
)

const sampleRequest = `name: web
operation: CREATE
object:
  metadata:
    name: web
    labels: {tier: front}
  spec:
    ports: [80, 443]
    containers:
    - {name: app, image: "nginx:1.27"}
`

func sampleRun() *Run {
	request := yamlnode.Read(report.SourceRequest, sampleRequest).Objects[0]
	return NewRun(Input{
		Values:    map[string]*yamlnode.Node{"request": request, "object": request.Get("object"), "oldObject": nil},
		Why:       map[string]string{"oldObject": "a CREATE has no old object"},
		Variables: true,
		Outside:   library.Outside{Now: time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)},
	})
}

// written puts an expression in a policy text, as a block scalar unless it brings its own quotes.
func written(text string) (Source, report.Scenario) {
	scenario := report.Scenario{Policy: "expression: |-\n  " + strings.ReplaceAll(text, "\n", "\n  ") + "\n", Request: sampleRequest}
	return Written(yamlnode.Read(report.SourcePolicy, scenario.Policy).Objects[0].Get("expression")), scenario
}

func validating() *Scope { return &Scope{Dialect: Dialect{Host: Validating}} }

func marked(scenario report.Scenario, at report.Range) string {
	if at.IsZero() {
		return ""
	}
	line := []rune(strings.Split(scenario.Text(at.Source), "\n")[at.Line-1])
	if at.EndLine > at.Line {
		return string(line[at.Column-1:]) + "…"
	}
	return string(line[at.Column-1 : at.EndColumn-1])
}

func TestFunctions(t *testing.T) {
	table, err := os.ReadFile("testdata/functions.txt")
	if err != nil {
		t.Fatal(err)
	}
	words := map[report.Verdict]string{report.Yes: "true", report.No: "false", report.Failed: "error", report.Unknown: "unknown"}
	for line := range strings.Lines(string(table)) {
		want, text, _ := strings.Cut(strings.TrimSpace(line), " ")
		if want == "" || want == "#" {
			continue
		}
		source, _ := written(strings.TrimSpace(text))
		compiled := validating().Compile(source, cel.BoolType)
		step := sampleRun().Check(compiled)
		got := words[step.Verdict]
		if !compiled.Compiles() {
			got = "refused"
		}
		if got != want {
			t.Errorf("%s\n\tgot %s, want %s: %s", source.Text, got, want, step.Reasons()[0].Text)
		}
	}
}

func TestDialects(t *testing.T) {
	hosts := []Host{APIServer, WebhookCheck, Rule, Exception, ImageReference, Validating, Mutating, Generating, ImageValidating}
	for text, compiles := range map[string]string{
		"isQuantity('1')":                         "yyyyyyyyy",
		"object.a == 1":                           "yyyy-yyyy",
		"request.object.a == 1":                   "---y-yyyy",
		"authorizer.requestResource.check('get')": "y-y------",
		"isImage('a')":                            "----yyyyy",
		"[1].all(i, n, n > i)":                    "yyyy-yy-y",
		"[1, 'a']":                                "-------y-",
		"'a'.orValue('b')":                        "-yy--yyy-",
		"Object{spec: Object.spec{a: 1}}":         "------y--",
		"[JSONPatch{op: 'add', value: 1}]":        "------y--",
		"generator.Apply('a', [object])":          "-------y-",
		"parseServiceAccount('a')":                "-----yy-y",
		"images.containers":                       "--------y",
		"exceptions.allowedImages":                "-----yyy-",
	} {
		source, _ := written(text)
		for i, host := range hosts {
			if got := (&Scope{Dialect: Dialect{Host: host}}).Compile(source).Compiles(); got != (compiles[i] == 'y') {
				t.Errorf("%s in host %d: compiles = %t", text, host, got)
			}
		}
	}
	source, _ := written("resource.Get('v1', 'pods', 'a')")
	if validating().Compile(source).Compiles() || !(&Scope{Dialect: Dialect{Host: Validating, Namespaced: true}}).Compile(source).Compiles() {
		t.Error("only a namespaced policy leaves the namespace out of resource.Get")
	}
}

func TestExplanations(t *testing.T) {
	for _, c := range []struct{ expression, reason, inPolicy, inRequest string }{
		{
			"request.operation == 'CREATE' && (object.metadata.name == 'api') && false",
			"`object.metadata.name` is `'web'`, so `object.metadata.name == 'api'` is false", "object.metadata.name == 'api'", "web",
		},
		{"'é' == 'é' &&\n  object.metadata.labels.env == 'prod'", "`object.metadata.labels` has no key `env`", "env", "labels"},
		{"object.metadata.labels['a/b'] == ''", "`object.metadata.labels` has no key `a/b`", "'a/b'", "labels"},
		{"oldObject.spec.x == 1", "`oldObject` is `null` (a CREATE has no old object), so it has no key `spec`", "spec", ""},
		{"has(object.spec.x)", "`object.spec` has no key `x`, so `has(object.spec.x)` is false", "has(object.spec.x)", "spec"},
		{
			"!object.metadata.name.startsWith('w')",
			"`object.metadata.name` is `'web'`, so `!object.metadata.name.startsWith('w')` is false", "!object.metadata.name.startsWith('w')", "web",
		},
		{
			"object.spec.ports.all(p, p < 100)", "for the item `443`, `p` is `443`, so `p < 100` is false", "p < 100", "443",
		},
		{
			"object.spec.containers.map(c, c.ports).size() > 0", "for `app` in `object.spec.containers`, `c` has no key `ports`", "ports",
			`{name: app, image: "nginx:1.27"}`,
		},
		{
			"object.spec.ports.exists(p, p == -1)",
			"`object.spec.ports` is `[80, 443]`, and `object.spec.ports.exists(p, p == -1)` is false", "object.spec.ports.exists(p, p == -1)", "[80, 443]",
		},
		{
			"sets.contains(object.spec.ports, [1])",
			"`object.spec.ports` is `[80, 443]`, so `sets.contains(object.spec.ports, [1])` is false", "sets.contains(object.spec.ports, [1])", "[80, 443]",
		},
		{
			"cel.bind(l, object.metadata.labels, false ? true : l.?tier.orValue('') in ['back'])",
			"`l.?tier.orValue('')` is `'front'`, so `l.?tier.orValue('') in ['back']` is false", "l.?tier.orValue('') in ['back']", "front",
		},
		{
			"object.metadata.name > 1",
			"`object.metadata.name` is `'web'`, so `object.metadata.name > 1` fails: it cannot be done with `string` and `int`", "object.metadata.name > 1", "web",
		},
		{"globalContext.Get('a').b == 1", "`globalContext.Get('a')` needs a global context entry", "globalContext.Get('a')", ""},
	} {
		source, scenario := written(c.expression)
		step := sampleRun().Check(validating().Compile(source, cel.BoolType))
		reason := step.Reasons()[0]
		got := []string{reason.Text, marked(scenario, reason.Want.At), marked(scenario, reason.Got.At)}
		if want := []string{c.reason, c.inPolicy, c.inRequest}; fmt.Sprintf("%q", got) != fmt.Sprintf("%q", want) {
			t.Errorf("%s\n\t got %q\n\twant %q", c.expression, got, want)
		}
	}
}

func TestEveryTermHasItsVerdict(t *testing.T) {
	source, _ := written("object.x == 1 || request.operation == 'DELETE' || request.name == 'web' || object.y == 1")
	step := sampleRun().Check(validating().Compile(source))
	var got []string
	for _, term := range step.Children {
		got = append(got, fmt.Sprint(term.Verdict, " ", term.Decisive))
	}
	if want := "error false, no false, yes true, not-run false"; strings.Join(got, ", ") != want {
		t.Errorf("got %v, want %s", got, want)
	}
	if step.Children[1].Reads != report.FactOperation {
		t.Errorf("the second term reads %b", step.Children[1].Reads)
	}
}

func TestVariablesAreExplainedWhereTheyAreDefined(t *testing.T) {
	scope := validating()
	definition, scenario := written("object.metadata.labels.env")
	scope.Define("env", definition)
	source, _ := written("variables.env == 'prod'")
	step := sampleRun().Check(scope.Compile(source))
	if reason := step.Reasons()[0]; step.Verdict != report.Failed || marked(scenario, reason.Want.At) != "env" {
		t.Errorf("got %+v", reason)
	}
}

func TestPlacesSurviveAutogen(t *testing.T) {
	source, scenario := written("object.spec.a == 1 || object.spec.b == 2")
	source = source.Insert("spec.template.", []int{7, 29})
	if want := "object.spec.template.spec.a == 1 || object.spec.template.spec.b == 2"; source.Text != want {
		t.Fatalf("got %s", source.Text)
	}
	if got := marked(scenario, source.Range(Span{36, len(source.Text)})); got != "object.spec.b == 2" {
		t.Errorf("marked %q", got)
	}
}

func TestFaults(t *testing.T) {
	for _, c := range []struct{ expression, clause, marked, fixed string }{
		{"objcet.a == 1", "there is no variable or function `objcet` here", "objcet", "object.a == 1"},
		{"request.userInfo.userName == ''", "`request.userInfo` has no field `userName` here", "userName", "request.userInfo.username == ''"},
		{"request.name.startswith('a')", "there is no variable or function `startswith` here", "startswith", "request.name.startsWith('a')"},
		{"object.spec.paused", "its type is not known until it runs", "object.spec.paused", "object.spec.paused == true"},
		{"true ? object.a : object.b", "its type is not known", "true ? object.a : object.b", "(true ? object.a : object.b) == true"},
		{"request.name", "its type is `string`, and it must be `bool`", "request.name", ""},
		{"request.name == 1", "`==` does not take the types `(string, int)`", "==", ""},
		{"request.name ==", "it ends too soon", "==", ""},
		{"true and false", "CEL cannot read it from here", "and", ""},
	} {
		source, scenario := written(c.expression)
		problem := validating().Compile(source, cel.BoolType).Problems("it is refused")[0]
		fixed := ""
		for _, fix := range problem.Fixes {
			fixed = yamlnode.Read(report.SourcePolicy, scenario.Apply(fix.Edits).Policy).Objects[0].Get("expression").Str()
		}
		if !strings.Contains(problem.Message, c.clause) || marked(scenario, problem.Range) != c.marked || fixed != c.fixed {
			t.Errorf("%s: %s at %q, fixed to %q", c.expression, problem.Message, marked(scenario, problem.Range), fixed)
		}
	}
}

// limitOf says whose limit stops an expression: "Kubernetes", "whymatch" or "none".
func limitOf(t *testing.T, scope *Scope, text string) string {
	t.Helper()
	source, _ := written(text)
	compiled := scope.Compile(source)
	problems := compiled.Problems("it is refused")
	run := sampleRun()
	run.input.Report = func(problem report.Problem) { problems = append(problems, problem) }
	switch step := run.Check(compiled); {
	case step.Holds() && problems == nil:
		return "none"
	case step.Verdict == report.Unknown && step.PastLimit && problems == nil:
		return "whymatch"
	case step.Verdict == report.Failed && len(problems) == 1 && problems[0].Code == report.CodeLimitExceeded:
		return "Kubernetes"
	default:
		return step.Text
	}
}

func TestLimits(t *testing.T) {
	const digits = "[0,1,2,3,4,5,6,7,8,9]"
	nested := func(depth int) string { return strings.Repeat("[", depth) + strings.Repeat("]", depth) }
	for name, c := range map[string]struct{ text, whose string }{
		"nested loops":       {strings.Repeat(digits+".all(n, ", 9) + "true" + strings.Repeat(")", 9) + " || true", "Kubernetes"},
		"one long loop":      {"lists.range(900000).all(n, n >= 0)", "Kubernetes"},
		"many short turns":   {"lists.range(300000).all(n, n >= 0 && n + 1 > 0)", "Kubernetes"},
		"field of a call":    {"lists.range(1000).all(n, lists.range(5000)[0] == 0)", "Kubernetes"},
		"a cheap loop":       {"lists.range(50000).all(n, n >= 0)", "none"},
		"near the cost":      {"lists.range(150000).all(n, n >= 0)", "whymatch"},
		"squared string":     {"cel.bind(s, lists.range(5000).map(n, 'ab').join(), s.replace('', s).replace('', s)) == ''", "whymatch"},
		"doubled list":       {"[[1]]" + strings.Repeat(".map(l, l + l)", 40) + "[0].sum() == 0", "whymatch"},
		"doubled nesting":    {"[1]" + strings.Repeat(".map(l, [l, l])", 40) + ".all(l, l == l)", "whymatch"},
		"long quantity":      {"quantity('1e100000000').isInteger() || true", "whymatch"},
		"deepest JSON":       {"json.unmarshal('" + nested(200) + "') != 1", "none"},
		"deeper JSON":        {"json.unmarshal('" + nested(201) + "') != 1", "whymatch"},
		"deepest YAML":       {"yaml.parse('" + nested(200) + "') != 1", "none"},
		"deeper YAML":        {"yaml.parse('" + nested(201) + "') != 1", "whymatch"},
		"deepest expression": {strings.Repeat("(", 249) + "true" + strings.Repeat(")", 249), "none"},
		"deeper expression":  {strings.Repeat("(", 250) + "true" + strings.Repeat(")", 250), "Kubernetes"},
		"longest text":       {"'" + strings.Repeat("é", 100_000-len("'' != ''")) + "' != ''", "none"},
		"longer text":        {"'" + strings.Repeat("é", 100_001-len("'' != ''")) + "' != ''", "Kubernetes"},
	} {
		if got := limitOf(t, validating(), c.text); got != c.whose {
			t.Errorf("%s: got %q, want %q", name, got, c.whose)
		}
	}
}

func TestAGeneratingPolicyHasNoCostLimit(t *testing.T) {
	scope := &Scope{Dialect: Dialect{Host: Generating}}
	for text, want := range map[string]string{
		"lists.range(300000).all(n, n >= 0)":                    "none",
		"lists.range(9).all(n, lists.range(900000).size() > 0)": "whymatch",
	} {
		if got := limitOf(t, scope, text); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestACostlyVariableIsAnErrorThatOrOutweighs(t *testing.T) {
	scope := validating()
	source, _ := written("lists.range(900000).all(n, n >= 0)")
	scope.Define("costly", source)
	for text, want := range map[string]string{"variables.costly": "Kubernetes", "variables.costly || true": "none"} {
		if got := limitOf(t, scope, text); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestVariablesThatWaitTooDeeply(t *testing.T) {
	for depth, want := range map[int]string{deepestVariables: "none", deepestVariables + 1: "whymatch"} {
		scope := validating()
		text := "true"
		for i := range depth {
			source, _ := written(text)
			scope.Define("v"+strconv.Itoa(i), source)
			text = "variables.v" + strconv.Itoa(i)
		}
		if got := limitOf(t, scope, text+" || true"); got != want {
			t.Errorf("%d variables: got %q, want %q", depth, got, want)
		}
	}
}
