package compare

import (
	"slices"
	"strconv"
	"strings"

	"whymatch/engine/internal/base/kubetype"
	"whymatch/engine/internal/base/lazy"
	"whymatch/engine/internal/base/plausible"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/pattern"
)

// vocabulary is what the bodies of a pair talk about, in whichever language. An object that tells
// them apart most likely has one of their values in one of their fields.
type vocabulary struct {
	// names may be fields, and follows has the keys that are written right after each.
	names   map[string]bool
	follows map[string][]string
	// values has the literals of each side.
	values [2][]any
	// first has the literal that is written first after each key, and last is the key that was read last.
	first map[string]any
	last  string
}

// implied are the fields that a word stands for.
var implied = map[string]string{
	"images": "containers initContainers image",
	"podSecurity": `containers initContainers ephemeralContainers securityContext privileged allowPrivilegeEscalation runAsNonRoot runAsUser capabilities add drop
		seccompProfile type procMount hostNetwork hostPID hostIPC ports hostPort volumes hostPath`,
	"verifyImages": "containers initContainers image",
	"attestors":    "containers initContainers image",
}

func vocabularyOf(p *pair) *vocabulary {
	v := &vocabulary{names: map[string]bool{"metadata": true, "spec": true, "template": true, "jobTemplate": true}, follows: map[string][]string{}, first: map[string]any{}}
	for i, units := range p.units {
		for _, u := range units {
			for _, n := range slices.Concat([]*yamlnode.Node{u.body(), u.node.Get("matchImageReferences")}, u.conditions(), p.data[i]) {
				v.read(i, "", n)
			}
		}
	}
	for name, fields := range implied {
		for field := range strings.FieldsSeq(fields) {
			v.names[field] = v.names[field] || v.names[name]
		}
	}
	return v
}

func (v *vocabulary) follow(parent, name string) {
	v.names[name] = true
	if !slices.Contains(v.follows[parent], name) {
		v.follows[parent] = append(v.follows[parent], name)
	}
}

func (v *vocabulary) value(side int, value any) {
	if value != "" && value != nil && !slices.Contains(v.values[side], value) {
		v.values[side] = append(v.values[side], value)
	}
	if value != "" && v.first[v.last] == nil {
		v.first[v.last] = value
	}
}

// These fields hold the policy's own words, and no value for an object.
var ownWords = []string{"operator", "patchType", "op", "apiVersion", "kind", "level", "version"}

func (v *vocabulary) read(side int, parent string, n *yamlnode.Node) {
	for _, field := range n.Fields() {
		_, name := pattern.ParseKey(field.Name)
		v.follow(parent, plausible.Key(name))
		if name != "value" && name != "operator" || !n.Has("operator") { // a condition's value is for the field in its key
			v.last = name
		}
		v.read(side, name, field.Value)
	}
	for _, item := range n.Items() {
		v.read(side, parent, item)
	}
	switch text := n.Str(); {
	case n.Kind() == yamlnode.Number:
		v.value(side, n.Value())
	case slices.Contains(ownWords, parent):
	case parent == "expression" || parent == "list" || parent == "jmesPath" || parent == "patchesJson6902" || strings.Contains(text, "{{"):
		v.readExpression(side, text)
	default:
		for _, term := range strings.FieldsFunc(text, func(r rune) bool { return r == '|' || r == '&' || r == ',' }) {
			v.value(side, strings.Trim(term, ` !<>=[]"`))
		}
	}
}

// calls follow a dot in CEL, and are no keys.
var calls = []string{"orValue", "all", "exists", "map", "filter", "size", "matches", "startsWith", "endsWith", "contains", "hasValue"}

var token = lazy.Regexp("'([^']*)'|\"([^\"]*)\"|`([^`]*)`|(\\w+)")

// readExpression takes CEL and JMESPath alike: a word or a quoted text after a dot or a bracket is a key.
func (v *vocabulary) readExpression(side int, text string) {
	last, end := "", 0
	for _, at := range token().FindAllStringIndex(text, -1) {
		written := text[at[0]:at[1]]
		name := strings.Trim(written, "'\"`")
		between := text[end:at[0]]
		isKey := between != "" && strings.Trim(between, ".?[]*/") == ""
		switch number, err := strconv.ParseInt(name, 10, 64); {
		case err == nil:
			v.value(side, number)
		case isKey:
			v.follow(last, name)
			if !slices.Contains(calls, name) {
				v.last = name
			}
		default:
			v.names[name] = true
			if name != written {
				v.value(side, name)
			}
		}
		last = name
		end = at[1]
	}
}

// ranked returns the values that only one side has, and then those of both.
func (v *vocabulary) ranked() (own, shared []any) {
	for i, values := range v.values {
		for _, value := range values {
			if !slices.Contains(v.values[1-i], value) {
				own = append(own, value)
			} else if i == before {
				shared = append(shared, value)
			}
		}
	}
	return own, shared
}

// lengths are the numbers that the bodies name and their neighbours, if they measure anything.
func (v *vocabulary) lengths(most int64) (lengths []int) {
	if !v.names["size"] && !v.names["length"] {
		return nil
	}
	for _, value := range slices.Concat(v.values[:]...) {
		if number, isWhole := value.(int64); isWhole && 1 < number && number < most {
			lengths = append(lengths, int(number)-1, int(number), int(number)+1)
		}
	}
	return lengths
}

// No name is longer than this.
const longestText = 256

// ofNamedLengths has a text of each of the lengths.
func (v *vocabulary) ofNamedLengths() (texts []any) {
	for _, length := range v.lengths(longestText) {
		texts = append(texts, strings.Repeat("a", length))
	}
	return texts
}

// spot is a field that the bodies may read.
type spot struct {
	path []any
	plausible.Field
}

const deepestSpot = 14

// spots walks a type and an object together, into each field that the bodies name.
func (v *vocabulary) spots(at spot) (found []spot) {
	into := func(step any, name string, t *kubetype.Type) {
		inner := spot{append(slices.Clip(at.path), step), plausible.Field{Name: name, Type: t, Now: at.Now.Child(step)}}
		found = append(append(found, inner), v.spots(inner)...)
	}
	switch {
	case len(at.path) > deepestSpot:
	case at.Type.Shape == kubetype.List || at.Now.Kind() == yamlnode.List:
		into(0, at.Name, at.Type.Item())
		if at.Now.Len() > 0 && !slices.Contains(at.path, any(1)) { // a check of one item is not a check of each
			into(1, at.Name, at.Type.Item())
		}
	case at.Type.Shape == kubetype.Struct:
		for _, field := range at.Type.Fields() {
			if v.names[field.Name] && (len(at.path) > 1 || field.Name != "kind" && field.Name != "apiVersion" && field.Name != "status") {
				into(field.Name, field.Name, field.Type)
			}
		}
	case at.isOpen():
		for _, name := range v.keysOf(at) {
			into(name, name, at.Type.Field(name))
		}
	}
	return found
}

// A custom kind has no type to end a walk through words that follow each other in a circle.
func (v *vocabulary) keysOf(at spot) (keys []string) {
	for _, field := range at.Now.Fields() {
		if v.names[field.Name] && field.Name != "kind" && field.Name != "apiVersion" {
			keys = append(keys, field.Name)
		}
	}
	for _, name := range v.follows[at.Name] {
		if !slices.Contains(calls, name) && !slices.Contains(keys, name) && !slices.Contains(at.path, any(name)) {
			keys = append(keys, name)
		}
	}
	return keys
}

// isOpen is true of a spot that takes any key.
func (s spot) isOpen() bool {
	return s.Type.Shape == kubetype.Map || s.Type.Shape == kubetype.Any || !s.Type.IsKnown()
}

// isIn is true of a spot right under one of some keys.
func (s spot) isIn(keys ...any) bool {
	return len(s.path) > 1 && slices.Contains(keys, s.path[len(s.path)-2])
}

// isLeaf is true of a spot that takes a plain value.
func (s spot) isLeaf() bool {
	return s.Now.Len() == 0 && s.Type.Shape != kubetype.Struct && s.Type.Shape != kubetype.List && s.Type.Shape != kubetype.Map
}
