package course

import (
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"whymatch/engine/practice"
	"whymatch/engine/practice/internal/sketch"
)

// A mutant is a solution with one thing changed.
type mutant struct{ change, policy string }

type mapping = map[string]any

// mutator changes the documents in place, records the result, and puts them back.
type mutator struct {
	t         *testing.T
	documents []mapping
	denies    bool
	// readsMessages is set if the task could tell that a message is gone.
	readsMessages bool
	found         []mutant
}

const (
	selectionKeys = "background match exclude preconditions exceptions matchConstraints matchConditions"
	bodyKeys      = "context validate mutate generate verifyImages variables validations mutations"
)

// mutants starts with the solution itself, written out as the others are. A task about outcomes has
// its selection changed. Any other has those parts changed in which the solution differs from the start.
func mutants(t *testing.T, start string, task *Task) []mutant {
	t.Helper()
	m := mutator{t: t, documents: documentsOf(t, task.Solution.Policy), denies: strings.Contains(task.Solution.Policy, "deny:")}
	m.readsMessages = slices.ContainsFunc(task.Cases, func(c practice.Case) bool { return c.Want.Says != "" })
	m.record("nothing changed")
	aboutOutcomes := !slices.ContainsFunc(task.Cases, func(c practice.Case) bool { return c.Want.Outcome == "" })
	given := holdersOf(documentsOf(t, start))
	holders := holdersOf(m.documents)
	for _, path := range slices.Sorted(maps.Keys(holders)) {
		keys := strings.Fields(selectionKeys)
		if !aboutOutcomes {
			keys = slices.DeleteFunc(append(keys, strings.Fields(bodyKeys)...), func(key string) bool {
				return reflect.DeepEqual(given[path][key], holders[path][key])
			})
		}
		m.fields(path, holders[path], keys...)
	}
	return m.found
}

func documentsOf(t *testing.T, policy string) []mapping {
	t.Helper()
	var documents []mapping
	for text := range strings.SplitSeq(policy, sketch.Separator) {
		var document mapping
		if err := yaml.Unmarshal([]byte(text), &document); err != nil {
			t.Log("not YAML:", err) // a start may be that on purpose
		}
		documents = append(documents, document)
	}
	return documents
}

// holdersOf gives each spec and each rule, by its path.
func holdersOf(documents []mapping) map[string]mapping {
	holders := map[string]mapping{}
	for n, document := range documents {
		spec, _ := document["spec"].(mapping)
		holders[fmt.Sprintf("[%d].spec", n)] = spec
		rules, _ := spec["rules"].([]any)
		for i, rule := range rules {
			holders[fmt.Sprintf("[%d].rules[%d]", n, i)], _ = rule.(mapping)
		}
	}
	return holders
}

func (m *mutator) record(change string) {
	texts := make([]string, len(m.documents))
	for i, document := range m.documents {
		text, err := yaml.Marshal(document)
		if err != nil {
			m.t.Fatal(err)
		}
		texts[i] = string(text)
	}
	m.found = append(m.found, mutant{change, strings.Join(texts, sketch.Separator)})
}

// with sets a key for as long as then runs. A nil value removes the key.
func with(parent mapping, key string, value any, then func()) {
	before := maps.Clone(parent)
	if parent[key] = value; value == nil {
		delete(parent, key)
	}
	then()
	clear(parent)
	maps.Copy(parent, before)
}

func (m *mutator) set(path string, parent mapping, key string, value any) {
	change := fmt.Sprintf("%s.%s set to %v", path, key, value)
	if value == nil {
		change = path + "." + key + " dropped"
	}
	with(parent, key, value, func() { m.record(change) })
}

// fields drops each of the keys, and then each item and field below it.
func (m *mutator) fields(path string, parent mapping, keys ...string) {
	for _, key := range keys {
		if parent[key] == nil || key == "message" && !m.readsMessages {
			continue
		}
		m.set(path, parent, key, nil)
		switch value := parent[key].(type) {
		case mapping:
			m.block(path+"."+key, value)
		case []any:
			for i, item := range value {
				itemPath := fmt.Sprintf("%s.%s[%d]", path, key, i)
				with(parent, key, slices.Delete(slices.Clone(value), i, i+1), func() { m.record(itemPath + " dropped") })
				if item, ok := item.(mapping); ok {
					m.block(itemPath, item)
				}
			}
		}
	}
}

var (
	otherJoin     = map[string]string{"any": "all", "all": "any"}
	otherBoundary = map[any]string{
		"GreaterThan": "GreaterThanOrEquals", "GreaterThanOrEquals": "GreaterThan",
		"LessThan": "LessThanOrEquals", "LessThanOrEquals": "LessThan",
	}
)

func (m *mutator) block(path string, block mapping) {
	keys := slices.Sorted(maps.Keys(block))
	m.fields(path, block, keys...)
	for _, key := range keys {
		if other, entries := otherJoin[key], block[key]; other != "" {
			with(block, key, nil, func() { m.set(path, block, other, entries) })
		}
	}
	if other := otherBoundary[block["operator"]]; other != "" {
		m.set(path, block, "operator", other)
	}
	if inSelection.MatchString(path) {
		m.selection(path, block)
	}
}

// A body may hold fields of the same names, as a container's `resources` and a Role's `apiGroups` are.
var inSelection = regexp.MustCompile(`\.(match|exclude|matchConstraints)\b`)

func (m *mutator) selection(path string, block mapping) {
	if block["kinds"] != nil {
		m.widenKinds(path, block)
		m.narrowOperations(path, block)
	} else if strings.HasSuffix(path, ".resources") {
		m.set(path, block, "operations", []string{"CREATE"})
	}
	if entries, ok := block["any"].([]any); ok {
		m.narrowOneKind(path, block, entries)
	}
	if block["apiGroups"] != nil {
		m.set(path, block, "resources", []string{"*"})
	}
}

func (m *mutator) widenKinds(path string, resources mapping) {
	for _, star := range []string{"*", "*/*"} {
		m.set(path, resources, "kinds", []string{star})
		// A policy that is refused for scanning would fail whatever the requests are.
		with(m.documents[0]["spec"].(mapping), "background", false, func() { m.set("unscanned "+path, resources, "kinds", []string{star}) })
	}
}

func (m *mutator) narrowOperations(path string, resources mapping) {
	narrower := [][]string{{"CREATE"}, {"UPDATE"}}
	// A pattern gives no result on a deletion, so only a deny loses anything with DELETE.
	if m.denies {
		narrower = append(narrower, []string{"CREATE", "UPDATE"})
	}
	for _, operations := range narrower {
		m.set(path, resources, "operations", operations)
	}
}

// narrowOneKind moves one of an entry's several kinds to an entry of its own, for CREATE only.
func (m *mutator) narrowOneKind(path string, block mapping, entries []any) {
	for _, entry := range entries {
		resources, _ := entry.(mapping)["resources"].(mapping)
		kinds, _ := resources["kinds"].([]any)
		if len(kinds) < 2 {
			continue
		}
		for i, kind := range kinds {
			moved, narrowed := maps.Clone(entry.(mapping)), maps.Clone(resources)
			moved["resources"], narrowed["kinds"], narrowed["operations"] = narrowed, []any{kind}, []string{"CREATE"}
			with(resources, "kinds", slices.Delete(slices.Clone(kinds), i, i+1), func() {
				with(block, "any", append(slices.Clone(entries), moved), func() {
					m.record(fmt.Sprintf("%s has %s for CREATE only", path, kind))
				})
			})
		}
	}
}
