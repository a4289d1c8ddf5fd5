package yamlnode

import (
	"errors"

	"go.yaml.in/yaml/v3"

	"whymatch/engine/report"
)

// ErrPastLimit is the error for YAML that is too large once its aliases are expanded, or nests too deeply.
var ErrPastLimit = errors.New("it is too large or nests too deeply")

// Embedded reads YAML that stands inside a string, as Kyverno does: only its first document, and
// with no allowance for how people paste things.
func Embedded(text string) (*Node, error) {
	text = withoutLoneReturns(text)
	shape := outline{text: text}
	if shape.scan() || (size{nodes: shape.nodes}).exceedsLimit() {
		return nil, ErrPastLimit
	}
	var root yaml.Node
	if err := yaml.Unmarshal([]byte(text), &root); err != nil || len(root.Content) == 0 {
		return nil, err
	}
	b := newBuilder(newDocument("", text), size{})
	n := b.document(root.Content[0])
	switch {
	case b.size.exceedsLimit(), b.failure != nil && b.failure.Code == report.CodeLimitExceeded:
		return nil, ErrPastLimit
	case b.failure != nil:
		return nil, errors.New(b.failure.Message)
	}
	return n, nil
}
