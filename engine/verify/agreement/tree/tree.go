// Package tree changes a scenario's documents as YAML trees, keeping how each scalar is written.
package tree

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Read returns a text's documents, up to the first that is not YAML.
func Read(text string) []*yaml.Node {
	var documents []*yaml.Node
	for decoder := yaml.NewDecoder(strings.NewReader(text)); ; {
		var document yaml.Node
		if decoder.Decode(&document) != nil {
			return documents
		}
		documents = append(documents, document.Content...)
	}
}

// Write returns documents as one text, in block style but for the innermost collections.
func Write(documents []*yaml.Node) string {
	if len(documents) == 0 {
		return ""
	}
	var text strings.Builder
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	encoder.CompactSeqIndent()
	for _, document := range documents {
		layOut(document)
		if err := encoder.Encode(document); err != nil {
			panic(err) // every tree here came from the same library's parser
		}
	}
	return text.String()
}

func layOut(n *yaml.Node) {
	if n.Kind != yaml.MappingNode && n.Kind != yaml.SequenceNode {
		return
	}
	n.Style = yaml.FlowStyle
	for _, child := range n.Content {
		layOut(child)
		if len(child.Content) > 0 {
			n.Style = 0
		}
	}
}

// Place is a field of a mapping or an item of a list.
type Place struct {
	Parent *yaml.Node
	index  int // of the value
}

// Key is nil for an item of a list.
func (p Place) Key() *yaml.Node {
	if p.Parent.Kind == yaml.MappingNode {
		return p.Parent.Content[p.index-1]
	}
	return nil
}

// Value is the field's value, or the item.
func (p Place) Value() *yaml.Node { return p.Parent.Content[p.index] }

// Remove takes the field or item out of its parent.
func (p Place) Remove() {
	from := p.index
	if p.Key() != nil {
		from--
	}
	p.Parent.Content = slices.Delete(p.Parent.Content, from, p.index+1)
}

// identity lists the fields that say what a document is. Without them the engine completes a
// fragment or reports the document, and Kyverno has no such step to compare with.
var identity = []string{
	"/apiVersion", "/kind", "/metadata", "/metadata/name", "/spec", "/spec/rules", "/spec/rules/name",
	"/object", "/object/apiVersion", "/object/kind", "/object/metadata", "/oldObject/apiVersion", "/oldObject/kind", "/oldObject/metadata",
}

// Places lists what can change in a document without making it another kind of document, outer places first.
func Places(document *yaml.Node) []Place { return places(document, "", identity) }

// AllPlaces lists every field and item of a document, outer places first.
func AllPlaces(document *yaml.Node) []Place { return places(document, "", nil) }

func places(n *yaml.Node, path string, fixed []string) []Place {
	var own, inner []Place
	for i, child := range n.Content {
		if n.Kind == yaml.MappingNode && i%2 == 0 {
			continue
		}
		place := Place{n, i}
		childPath := path
		key := place.Key()
		if key != nil {
			childPath += "/" + key.Value
		}
		if !slices.Contains(fixed, childPath) || key == nil && len(n.Content) > 1 {
			own = append(own, place)
		}
		inner = append(inner, places(child, childPath, fixed)...)
	}
	return append(own, inner...)
}
