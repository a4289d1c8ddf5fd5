package apiserver

import (
	"encoding/json"
	"strings"

	"whymatch/engine/internal/base/kubetype"
	"whymatch/engine/internal/base/quantity"
	"whymatch/engine/internal/base/yamlnode"
)

// decode returns a value as it comes out of the API server's Go types, with their defaults.
// A value of the wrong type, and a field of the user's that its type lacks, stay as they are.
func decode(n *yamlnode.Node, t *kubetype.Type) *yamlnode.Node {
	if n.IsNull() && t.IsKnown() {
		n = n.Derive(zeroOf(t))
	}
	switch {
	case t.Shape == kubetype.Struct && n.Kind() == yamlnode.Map:
		return decodeStruct(n, t)
	case t.Shape == kubetype.List:
		return mapItems(n, func(item *yamlnode.Node) *yamlnode.Node { return decode(item, t.Item()) })
	case t.Shape == kubetype.Map:
		return decodeMap(n, t)
	case t.Shape == kubetype.Quantity:
		return respell(n, quantity.Canonical)
	case t.Shape == kubetype.Bytes && strings.Contains(n.Str(), "\n"):
		return n.Derive(strings.ReplaceAll(n.Str(), "\n", ""))
	}
	return n
}

func decodeStruct(n *yamlnode.Node, t *kubetype.Type) *yamlnode.Node {
	n = mapFields(n, func(name string, value *yamlnode.Node) *yamlnode.Node {
		field := t.Field(name)
		if !field.IsKnown() && isPatchedIn(value) {
			return nil
		}
		if field.IsKnown() && !field.IsAlwaysWritten && (value.IsNull() || field.DropsZero() && isZero(value, field)) {
			return nil
		}
		return decode(value, field)
	})
	for _, field := range t.Fields() {
		if field.IsAlwaysWritten && n.Get(field.Name) == nil {
			n = n.With(field.Name, decode(nil, field.Type))
		}
	}
	if setDefaults := defaultsOf(t.Name); setDefaults != nil {
		return edited(n, setDefaults)
	}
	return n
}

func decodeMap(n *yamlnode.Node, t *kubetype.Type) *yamlnode.Node {
	return mapFields(n, func(name string, value *yamlnode.Node) *yamlnode.Node {
		element := t.Field(name)
		if element.Shape == kubetype.Quantity && !value.IsNull() {
			return respell(value, quantity.CanonicalMilli) // a list of resources
		}
		return decode(value, element)
	})
}

// zeroOf is what Go writes for a value that was not given.
func zeroOf(t *kubetype.Type) any {
	if t.IsPointer {
		return nil
	}
	switch t.Shape {
	case kubetype.Struct:
		return yamlnode.Object()
	case kubetype.String:
		return ""
	case kubetype.Bool:
		return false
	case kubetype.Int, kubetype.Float, kubetype.IntOrString:
		return 0
	case kubetype.Quantity:
		return "0"
	}
	return nil
}

func isZero(n *yamlnode.Node, t *kubetype.Type) bool {
	switch t.Shape {
	case kubetype.List:
		return n.Kind() == yamlnode.List && n.Len() == 0
	case kubetype.Map:
		return n.Kind() == yamlnode.Map && n.Len() == 0
	case kubetype.String, kubetype.Bytes:
		return n.Kind() == yamlnode.String && n.Str() == ""
	case kubetype.Bool:
		return !n.BoolOr(true)
	case kubetype.Int:
		return n.Kind() == yamlnode.Number && n.Value() == int64(0)
	}
	return false
}

// respell writes a quantity as the API server does, which is always as a string.
func respell(n *yamlnode.Node, canonical func(string) (string, error)) *yamlnode.Node {
	text := n.Str()
	if n.Kind() == yamlnode.Number {
		digits, _ := json.Marshal(n.Value()) // a node holds only JSON values
		text = string(digits)
	}
	spelling, err := canonical(strings.TrimSpace(text))
	if err != nil || spelling == n.Str() {
		return n
	}
	return n.Derive(spelling)
}
