package apiserver

import (
	"slices"

	"whymatch/engine/internal/base/kubetype"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/request"
	"whymatch/engine/report"
)

// What a user writes is judged as it is. What a patch writes gets no such leniency.

// Misfit finds a value that a mutation has written and that its field cannot hold, or returns nil.
// The API server then refuses the request, whatever the webhook's failurePolicy says.
func Misfit(r *request.Request) *yamlnode.Node { return misfitIn(r.Object, kubetype.Of(r.Kind)) }

func misfitIn(n *yamlnode.Node, t *kubetype.Type) *yamlnode.Node {
	if !t.IsKnown() {
		return nil
	}
	if isPatchedIn(n) && !holds(t.Shape, n) {
		return n
	}
	for _, item := range n.Items() {
		if found := misfitIn(item, t.Item()); found != nil {
			return found
		}
	}
	for _, field := range n.Fields() {
		if found := misfitIn(field.Value, t.Field(field.Name)); found != nil {
			return found
		}
	}
	return nil
}

func isPatchedIn(n *yamlnode.Node) bool {
	return n.Origin() != nil && n.Origin().By.Kind == report.WriterMutation
}

func holds(shape kubetype.Shape, n *yamlnode.Node) bool {
	if shape == kubetype.Any {
		return true
	}
	switch n.Kind() {
	case yamlnode.Map:
		return shape == kubetype.Struct || shape == kubetype.Map
	case yamlnode.List:
		return shape == kubetype.List || shape == kubetype.Bytes
	case yamlnode.Bool:
		return shape == kubetype.Bool
	case yamlnode.Number:
		return slices.Contains([]kubetype.Shape{kubetype.Int, kubetype.Float, kubetype.Quantity, kubetype.IntOrString}, shape)
	case yamlnode.String:
		return slices.Contains([]kubetype.Shape{kubetype.String, kubetype.Bytes, kubetype.Time, kubetype.Quantity, kubetype.IntOrString}, shape)
	}
	return true
}
