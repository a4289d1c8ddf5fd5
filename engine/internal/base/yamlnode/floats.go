package yamlnode

import "slices"

// Floats returns a value as Go's own JSON decoder has it, with a float for every number. Each part keeps its place.
func Floats(n *Node) *Node {
	switch n.Kind() {
	case Number:
		if whole, isWhole := n.Value().(int64); isWhole {
			return n.Derive(float64(whole))
		}
	case List:
		return n.MapItems(Floats)
	case Map:
		fields := slices.Clone(n.Fields())
		for i := range fields {
			fields[i].Value = Floats(fields[i].Value)
		}
		return n.WithFields(fields)
	default:
	}
	return n
}
