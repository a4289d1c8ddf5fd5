package variable

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"whymatch/engine/internal/base/show"
	"whymatch/engine/internal/classic/jmespath"
	"whymatch/engine/report"
)

// Use is one variable that is about to be resolved.
type Use struct {
	Match
	// Text is the string that holds it, after any earlier passes.
	Text string
	// Path leads from the substituted value to that string, by keys and decimal indexes.
	Path []string
}

// Resolver gives the value of a variable.
type Resolver func(Use) (any, error)

// Substitute replaces the references and then the variables in every string and key of a JSON
// value, which it leaves unchanged. A variable that is a whole string keeps its type.
// Kyverno: substituteAll in pkg/engine/variables/vars.go.
func Substitute(value any, budget *jmespath.Budget, resolve Resolver) (any, error) {
	value, err := rewriter{budget, "$(", references{value, budget}.replace}.rewrite(value, nil)
	if err != nil {
		return nil, err
	}
	return rewriter{budget, "{{", variables{resolve, budget}.replace}.rewrite(value, nil)
}

// IsIn reports whether Substitute may change a value.
func IsIn(value any) bool {
	return rewriter{marker: "{{"}.changes(value) || rewriter{marker: "$("}.changes(value)
}

// rewriter replaces each string that holds a marker. A list or a map that takes a string's place is
// rewritten in its turn, so variables inside a request's own values are resolved too.
type rewriter struct {
	budget  *jmespath.Budget
	marker  string
	replace func(text string, path []string) (any, error)
}

func (r rewriter) rewrite(value any, path []string) (_ any, err error) {
	if text, ok := value.(string); ok && strings.Contains(text, r.marker) {
		value, err = r.replace(text, path)
		if err != nil {
			return nil, err
		}
	}
	if err := r.budget.SpendOn(value); err != nil {
		return nil, err
	}
	if _, isText := value.(string); isText || !r.changes(value) {
		return value, nil
	}
	if err := r.budget.Enter(); err != nil {
		return nil, err
	}
	defer r.budget.Leave()
	switch collection := value.(type) {
	case []map[string]any:
		return r.rewriteItems(jmespath.List(collection), path)
	case []any:
		return r.rewriteItems(slices.Clone(collection), path)
	}
	return r.rewriteFields(value.(map[string]any), path)
}

func (r rewriter) changes(value any) bool {
	switch value := value.(type) {
	case string:
		return strings.Contains(value, r.marker)
	case []map[string]any:
		return true
	case []any:
		return slices.ContainsFunc(value, r.changes)
	case map[string]any:
		for key, field := range value {
			if strings.Contains(key, r.marker) || r.changes(field) {
				return true
			}
		}
	}
	return false
}

func (r rewriter) rewriteItems(items []any, path []string) (_ any, err error) {
	for i := 0; i < len(items) && err == nil; i++ {
		items[i], err = r.rewrite(items[i], append(path, strconv.Itoa(i)))
	}
	return items, err
}

func (r rewriter) rewriteFields(fields map[string]any, path []string) (any, error) {
	rewritten := make(map[string]any, len(fields))
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		newKey, err := r.rewrite(key, path)
		if err != nil {
			return nil, err
		}
		name, isText := newKey.(string)
		if newKey == nil {
			name = key
		} else if !isText {
			return nil, jmespath.Errorf(jmespath.Invalid, "the key %s comes to %s, and a key must be a string", report.Code(key), jmespath.Describe(newKey))
		}
		rewritten[name], err = r.rewrite(fields[key], append(path, key))
		if err != nil {
			return nil, err
		}
	}
	return rewritten, nil
}

type variables struct {
	resolve Resolver
	budget  *jmespath.Budget
}

// replace goes over a text until no variable is left, so inner variables come first and a value
// that holds a variable is resolved again.
func (v variables) replace(text string, path []string) (any, error) {
	shallow := false
	for passes := 0; !shallow; passes++ {
		before := text
		matches := Find(text)
		if len(matches) == 0 {
			break
		}
		if passes == jmespath.MaxDepth {
			return nil, jmespath.ErrDepth
		}
		for _, m := range matches {
			if m.Start-m.lead > 1 {
				return nil, splitCharacter(before, m)
			}
			value, err := v.resolve(Use{m, before, path})
			if err != nil || m.End-m.Start == len(before) {
				return value, err
			}
			inserted, err := v.asText(value, m)
			if err == nil {
				err = v.budget.SpendWriting(len(text) + len(inserted))
			}
			if err != nil {
				return nil, err
			}
			text = strings.Replace(text, before[m.lead:m.End], before[m.lead:m.Start]+inserted, 1)
			shallow = m.Shallow
		}
	}
	return strings.ReplaceAll(text, `\{{`, "{{"), nil
}

// splitCharacter is a quirk: Kyverno drops one byte, not one character, from before a variable.
func splitCharacter(text string, m Match) error {
	character, _ := utf8.DecodeRuneInString(text[m.lead:])
	return jmespath.Errorf(jmespath.Invalid, "Kyverno cannot read a variable that directly follows %s, or any other character outside ASCII", report.Code(string(character)))
}

func (v variables) asText(value any, m Match) (string, error) {
	text, isText := value.(string)
	switch {
	case isText && m.Shallow:
		return strings.ReplaceAll(text, "{{", `\{{`), nil
	case isText:
		return text, nil
	case m.Shallow && value != nil:
		return "", jmespath.Errorf(jmespath.Crash, "Kyverno panics when `{{-` inside a text gives %s", jmespath.Describe(value))
	}
	if err := v.budget.SpendOn(value); err != nil {
		return "", err
	}
	encoded, err := json.Marshal(value)
	if err != nil {
		return "", jmespath.Errorf(jmespath.Invalid, "%s gives %s, which cannot be written as JSON", report.Code(m.Expression), show.Quote(value))
	}
	return asKyvernoEncodes(string(encoded)), nil
}

var (
	stringOrShortExponent = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"(?:[^"\\]|\\.)*"|e-\d\b`) })
	longEscapes           = strings.NewReplacer(`\\`, `\\`, `\b`, `\u0008`, `\f`, `\u000c`)
)

// asKyvernoEncodes has the two spellings in which Kyverno's JSON library differs from Go's.
func asKyvernoEncodes(encoded string) string {
	if !strings.Contains(encoded, "e-") && !strings.Contains(encoded, `\`) {
		return encoded
	}
	return stringOrShortExponent().ReplaceAllStringFunc(encoded, func(token string) string {
		if digit, isExponent := strings.CutPrefix(token, "e-"); isExponent {
			return "e-0" + digit
		}
		return longEscapes.Replace(token)
	})
}
