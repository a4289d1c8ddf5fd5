package expression

import (
	"cmp"
	"fmt"
	"regexp/syntax"
	"slices"
	"strings"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/types/ref"

	"whymatch/engine/internal/advice/sample"
	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/plausible"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/celpolicy/library"
	"whymatch/engine/report"
)

const mostHints = 8

// contents is what one test is made of.
type contents struct {
	reads []address
	// hints are the strings, numbers and booleans that the reads may be compared with.
	hints     []any
	functions []string
}

func (x explainer) collect(part ast.Expr, into *contents) {
	*x.budget--
	if *x.budget <= 0 {
		return
	}
	found := x.local(part)
	if read := x.address(part); read != nil && (found == nil || !found.isKey) {
		into.reads = append(into.reads, read)
		return
	}
	inside, isVariable := x.follow(part)
	switch {
	case isVariable:
		inside.collect(inside.Root(), into)
	case found != nil:
		into.addHint(found.value)
	case part.Kind() == ast.LiteralKind:
		into.addHint(part.AsLiteral())
	}
	into.functions = append(into.functions, Function(part))
	for _, operand := range Operands(part) {
		x.collect(operand, into)
	}
	if part.Kind() == ast.ComprehensionKind {
		x.collect(part.AsComprehension().LoopStep(), into)
	}
}

func (c *contents) addHint(value ref.Val) {
	if library.Items(value) != nil {
		return // the items of a list that is written out are found as literals
	}
	switch hint := value.Value(); hint.(type) {
	case string, int64, float64, bool:
		if !slices.Contains(c.hints, hint) && len(c.hints) < mostHints {
			c.hints = append(c.hints, hint)
		}
	}
}

func (c *contents) calls(functions ...string) bool {
	return slices.ContainsFunc(c.functions, func(function string) bool { return slices.Contains(functions, function) })
}

// candidates lists changes to one read: first to values that the test names, then to made-up ones.
func (c *contents) candidates(read address, now *yamlnode.Node) (named, invented []report.Change) {
	set := func(at address, values ...any) []report.Change {
		return collect.Map(values, func(value any) report.Change { return report.Change{Path: at, Value: value} })
	}
	switch {
	case read.key(0) == "operation" && len(read) == 2:
		return set(read, yamlnode.From(kube.Operations).Value().([]any)...), nil
	case now.Kind() == yamlnode.List:
		names, others := c.values(read.to(0), now.Child(0))
		named, invented = set(read.to(now.Len()), names...), set(read.to(now.Len()), others...)
		for i := range min(now.Len(), mostHints) {
			invented = slices.Insert(invented, i, report.Change{Path: read.to(i)})
		}
	case now.Kind() == yamlnode.Map || isTextMap(read.key(0)):
		names, others := c.values(read.to(""), yamlnode.From(""))
		for _, name := range names {
			named = append(named, set(read.to(name), presentAs(name))...)
		}
		for _, field := range now.Fields()[:min(now.Len(), mostHints)] {
			invented = append(invented, report.Change{Path: read.to(field.Name)})
		}
		for _, name := range others {
			invented = append(invented, set(read.to(name), presentAs(name))...)
		}
	default:
		names, others := c.values(read, now)
		named, invented = set(read, names...), set(read, others...)
	}
	if now != nil && canBeAbsent(read) {
		invented = append(invented, report.Change{Path: read})
	}
	return named, invented
}

func isTopField(read address) bool {
	return len(read) == 2 && (read[0] == "object" || read[0] == "oldObject")
}

func canBeAbsent(read address) bool {
	if isTopField(read) {
		return !slices.Contains([]string{"apiVersion", "kind", "metadata"}, read.key(0))
	}
	return len(read) > 2 || read.key(0) == "subResource"
}

// present is the value of a key that only has to be there.
const present = "yes"

func presentAs(key any) string {
	name, _ := key.(string)
	return cmp.Or(plausible.UsualText(name), present)
}

func isTextMap(key string) bool {
	return key == "labels" || key == "annotations" || key == "data" || key == "nodeSelector"
}

// values lists values of the type that a read has now, or of any type if it is absent.
func (c *contents) values(read address, now *yamlnode.Node) (named, invented []any) {
	isText := now.Kind() == yamlnode.String || isTextMap(read.key(1))
	switch {
	case now.Kind() == yamlnode.Map:
		return nil, []any{now}
	case now.Kind() == yamlnode.Bool:
		return nil, []any{!now.BoolOr(false)}
	case now == nil && plausible.UsualText(read.key(0)) != "":
	case now == nil && isText:
		invented = []any{present}
	case now == nil && len(c.hints) == 0 && !c.calls("size"):
		invented = []any{yamlnode.Object(), true, false}
	}
	if isText || now == nil && (plausible.UsualText(read.key(0)) != "" || slices.ContainsFunc(c.hints, isString)) {
		invented = append(invented, ordinary(read.key(0)))
	}
	for _, hint := range c.hints {
		switch text, hintIsText := hint.(string); {
		case hintIsText && now.Kind() != yamlnode.Number:
			if isWhole(text) && !c.calls(patternFunctions...) && !c.calls("image") {
				named = append(named, text)
			}
			invented = append(invented, c.around(text, cmp.Or(now.Str(), "a"))...)
		case isText:
			for _, value := range sample.Near(hint) {
				invented = append(invented, fmt.Sprint(value))
			}
		case !hintIsText:
			invented = append(invented, sample.Near(hint)...)
		}
	}
	if isText || now == nil {
		invented = append(invented, wellFormed...)
	}
	return named, invented
}

func isString(value any) bool { _, ok := value.(string); return ok }

// isWhole is false for a prefix or a suffix such as `team-` or `.example.com`.
func isWhole(text string) bool { return text != "" && strings.Trim(text, "-_.:/") == text }

func ordinary(key string) string {
	if key == "username" {
		return "bob"
	}
	return cmp.Or(plausible.UsualText(key), sample.Other)
}

var patternFunctions = []string{"matches", "find", "findAll"}

// wellFormed has a value for each library's parser, and one that they all refuse.
var wellFormed = []any{"1", "100Gi", "1.0.0", "1h", "192.0.2.1", "192.0.2.0/24", "https://example.com", "Not valid"}

// around lists strings that have a hint in the place where the test's functions look for it.
func (c *contents) around(hint, now string) (values []any) {
	switch {
	case c.calls(patternFunctions...):
		if pattern, err := syntax.Parse(hint, syntax.Perl); err == nil {
			fitting := library.ShortestMatch(pattern)
			return []any{cmp.Or(fitting, now), fitting + now, now + fitting}
		}
	case c.calls("image", "parseImageReference"):
		values = []any{hint + "/web:1.4", "web:" + hint, "web@sha256:" + strings.Repeat("0", 64)}
	case c.calls("url"):
		values = []any{"https://" + strings.TrimPrefix(hint, "."), "https://www" + hint, hint + "://example.com"}
	case c.calls("cidr"):
		network, _, _ := strings.Cut(hint, "/")
		values = []any{network}
	case c.calls("parseServiceAccount"):
		values = []any{kube.ServiceAccountUser(hint, "deployer"), kube.ServiceAccountUser("ci", hint)}
	case strings.HasPrefix(hint, "system:"):
		values = []any{kube.ServiceAccountUser("ci", "deployer"), hint + "deployer", hint + ":deployer"}
	case !isWhole(hint):
		values = []any{hint + now, now + hint}
		if strings.Trim(hint, "-_.:/") == "" {
			values = []any{now + hint + "a"}
		}
	}
	return append(append(values, sample.Near(hint)...), hint+now, now+hint)
}
