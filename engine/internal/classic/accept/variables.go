package accept

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/lazy"
	"whymatch/engine/internal/base/schema"
	"whymatch/engine/internal/base/spelling"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/jmespath"
	"whymatch/engine/internal/classic/variable"
	"whymatch/engine/report"
)

// mostPasses is more nesting of variables than any policy has. It bounds the work on one string.
const mostPasses = 16

var (
	anyVariable  = lazy.Regexp(`\{\{[^{}]*\}\}`)
	firstName    = lazy.Regexp(`^[A-Za-z_]\w*`)
	builtInNames = []string{"request", "serviceAccountName", "serviceAccountNamespace", "element", "elementIndex", "images"}
)

// variables refuses a rule in which a variable or a reference cannot be read or names nothing.
// Kyverno: hasInvalidVariables in pkg/validation/policy/validate.go.
func (c *checker) variables(rule *yamlnode.Node, why unattended) {
	if targets := rule.Get("mutate", "targets"); targets.Len() > 0 {
		// These are read before there is a target.
		names := targets.MapItems(func(target *yamlnode.Node) *yamlnode.Node {
			return target.Without("context").Without("preconditions").Without("selector")
		})
		early := yamlnode.Object("name", "", "context", rule.Get("context"), "preconditions", rule.Get("preconditions"), "mutate", yamlnode.Object("targets", names))
		c.substitute(early, newScope(rule.Get("context").Items(), why, false))
	}
	c.substitute(withoutAttestationConditions(rule), newScope(entriesOf(rule), why, rule.Has("mutate", "targets")))
}

func (c *checker) substitute(rule *yamlnode.Node, s scope) {
	resolved := c.references(rule)
	// A variable in match or exclude has its own problem.
	eachText(rule.Without("match").Without("exclude"), func(n *yamlnode.Node) {
		text, isResolved := resolved[n]
		if !isResolved {
			text = n.Str()
		}
		c.textVariables(n, text, s)
	})
}

// textVariables gives every variable the value null, from the innermost outwards, as Kyverno does.
func (c *checker) textVariables(n *yamlnode.Node, text string, s scope) {
	for range mostPasses {
		matches := variable.Find(text)
		for _, found := range matches {
			if !c.saturated() && (followsWideCharacter(text, found) || c.syntaxErrorAt(n, found.Expression) != nil || !s.defines(found.Expression)) {
				c.add(badVariable(n, text, found, s))
			}
		}
		if len(matches) == 0 || matches[len(matches)-1].Shallow {
			return
		}
		text = variable.Replace(text, func(variable.Match) string { return "null" })
	}
}

// followsWideCharacter finds where Kyverno cuts a character in two and reads half of it as part of the variable.
func followsWideCharacter(text string, found variable.Match) bool {
	return found.Start > 0 && text[found.Start-1] >= utf8.RuneSelf
}

// badVariable says what is wrong with a variable. The text is the node's after the passes so far.
func badVariable(n *yamlnode.Node, text string, found variable.Match, s scope) report.Problem {
	at := n.Range()
	written := report.Code(text[found.Start:found.End])
	name := firstName().FindString(found.Expression)
	withFix := func(problem report.Problem, title, expression string) report.Problem {
		if text != n.Str() || n.Parent().Get(text) != nil { // not as written, or a key
			return problem
		}
		fixed := text[:found.Start] + strings.Replace(text[found.Start:], found.Expression, expression, 1)
		return problem.WithFix("Write", report.Code(title), edit.Replace(n, fixed)...)
	}
	if text == n.Str() {
		at = n.Span(found.Start, found.End)
	}
	if followsWideCharacter(text, found) {
		return schema.Refusal(codeInvalidVariable, at, "Kyverno misreads a variable that directly follows a character outside ASCII, such as a curly quote", "Put a space before "+written+".")
	}
	if err := syntaxError(found.Expression); err != nil {
		problem := schema.Refusal(codeInvalidVariable, at, fmt.Sprintf("Kyverno cannot read %s: %v", written, err), "")
		if quoted := quoteKeys(found.Expression); syntaxError(quoted) == nil {
			return withFix(problem, quoted, quoted)
		}
		return problem
	}
	attended := s
	attended.unattended = nil
	if attended.defines(found.Expression) && (name == "image" || slices.Contains(builtInNames, name)) {
		return s.unattended(at, report.Code(name))
	}
	problem, meant := undefined(at, written, name, s)
	if meant != "" {
		return withFix(problem, meant, meant+found.Expression[len(name):])
	}
	return problem
}

// syntaxError is nil for an expression that is only past our own limits, which Kyverno does not have.
func syntaxError(expression string) error {
	_, err := jmespath.Parse(expression)
	return unlessLimit(err)
}

// syntaxErrorAt also marks an expression whose syntax we cannot check, even if no request ever reaches it.
func (c *checker) syntaxErrorAt(n *yamlnode.Node, expression string) error {
	_, err := jmespath.Parse(expression)
	if jmespath.IsUnparsed(err) {
		c.add(report.Warning(report.CodeLimitExceeded, n.Range(),
			"This expression is taken to be valid without a check, because "+err.Error()+". The limit is whymatch's, not Kyverno's."))
	}
	return unlessLimit(err)
}

func unlessLimit(err error) error {
	if jmespath.KindOf(err) == jmespath.Limit {
		return nil
	}
	return err
}

// undefined says why a variable is unknown, and returns what was probably meant in place of its first name.
func undefined(at report.Range, written, name string, s scope) (problem report.Problem, meant string) {
	say := func(remedy string) report.Problem {
		return schema.Refusal(codeUndefinedVariable, at, "Kyverno finds no definition for "+written, remedy)
	}
	known := slices.Clone(builtInNames)
	for _, entry := range s.entries {
		if entry.Get("name").Str() == name && entry.Has("configMap") {
			return say("A ConfigMap's keys are under " + report.Code(name+".data") + "."), ""
		}
		known = append(known, entry.Get("name").Str())
	}
	meant = spelling.Closest(name, known)
	switch {
	case name == "":
		return say("An expression must start with the name of a variable. Write a constant without braces."), ""
	case name == "target":
		return say("`target` exists only in the patch and in the targets' own context and preconditions of a rule with `mutate.targets`."), ""
	case name == "object" || name == "oldObject":
		meant = "request." + name
	case meant == "" || meant == name:
		return say("Define " + report.Code(name) + " under this rule's `context`, or write `\\{{` for literal braces."), ""
	}
	return say("Write " + report.Code(meant) + "."), meant
}

// A label's key is all that follows `labels.`, dots included.
var unquotedKey = lazy.Regexp(`\b(labels|annotations)\.([\w./-]*[/-][\w./-]*)|\.(\w+-[\w-]+)`)

// quoteKeys puts double quotes around the keys that need them.
func quoteKeys(expression string) string {
	return unquotedKey().ReplaceAllStringFunc(expression, func(path string) string {
		owner, key, _ := strings.Cut(path, ".")
		return owner + `."` + key + `"`
	})
}

// elementOutsideForeach refuses every variable whose name merely starts with "element".
// Kyverno: validateElementInForEach in pkg/engine/variables/vars.go.
func (c *checker) elementOutsideForeach(rule *yamlnode.Node) {
	eachTextWith(rule, "element", func(text *yamlnode.Node, path string) {
		for _, found := range variable.Find(text.Str()) {
			if strings.HasPrefix(found.Expression, "element") && !strings.Contains(path, "/foreach/") && !c.saturated() {
				c.refuse(codeUndefinedVariable, text.Span(found.Start, found.End),
					report.Code(found.Expression)+" stands outside `foreach`, where Kyverno refuses any variable that starts with `element`", "Move it into the loop, or use another name.")
			}
		}
	})
}
