package plausible

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/kubetype"
	"whymatch/engine/internal/base/yamlnode"
)

// Field is a place in an object that is to get another value.
type Field struct {
	// Name is the field's, or for an item that of its list.
	Name string
	Type *kubetype.Type
	// Now is nil for a field that is absent.
	Now *yamlnode.Node
}

const (
	word       = "example"
	mostHints  = 6
	pinnedTag  = "1.27"
	someDigest = "@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"
)

// families are the values of some fields that take only a few.
var families = [][]string{
	{"IfNotPresent", "Always", "Never"}, {"ClusterIP", "NodePort", "LoadBalancer"}, {"TCP", "UDP"}, {"RuntimeDefault", "Unconfined"},
	{"Delete", "Retain"}, {"Opaque", "kubernetes.io/service-account-token"},
}

var usual = map[string]any{
	"image": Image, "memory": "128Mi", "cpu": "100m", "storage": "1Gi", "ephemeral-storage": "1Gi", "imagePullPolicy": "IfNotPresent",
	"port": int64(8080), "containerPort": int64(8080), "hostPort": int64(8080), "periodSeconds": int64(10), "runAsUser": int64(1000), "runAsGroup": int64(1000),
}

// UsualText is an ordinary value for a field whose name tells what text it takes, or else "".
func UsualText(name string) string {
	text, _ := usual[name].(string)
	return text
}

// Values lists plausible values for a field, on both sides of the operands that it is compared
// with. Each is of the field's type, and none is its present value.
func (f Field) Values(operands []any) (values []any) {
	operands = operands[:min(len(operands), mostHints)]
	var named, near []any
	for _, operand := range operands {
		named = append(named, filledIn(operand, f.filling()))
		near = slices.Concat(near, Beside(operand), []any{filledIn(operand, word)})
	}
	for _, candidate := range slices.Concat(f.nearImages(operands), []any{usual[f.Name]}, named, near, f.ordinary(named)) {
		if value := f.typed(candidate); value != nil && takes(f.Name, yamlnode.From(value)) && value != f.Now.Value() && !slices.Contains(values, value) {
			values = append(values, value)
		}
	}
	return values
}

// filling is what stands for a wildcard, so that `team-*` makes `team-web` of `web`.
func (f Field) filling() string {
	text := f.Now.Str()
	return cmp.Or(text[strings.LastIndexByte(text, '/')+1:], word)
}

func filledIn(operand any, filling string) any {
	text, isText := operand.(string)
	if !isText {
		return operand
	}
	if strings.Count(text, "*") > 1 {
		filling = word
	}
	return kube.Instance(strings.ReplaceAll(text, "?*", "*"), filling)
}

// Key returns a key that fits one with wildcards.
func Key(wildcard string) string { return filledIn(wildcard, word).(string) }

// nearImages keeps as much of an image as it can: it changes the tag, the digest or the registry.
func (f Field) nearImages(operands []any) []any {
	image := f.Now.Str()
	if f.Name != "image" || image == "" {
		return nil
	}
	tagged, _, _ := strings.Cut(image, "@")
	last := strings.LastIndexByte(tagged, '/') + 1
	name, _, _ := strings.Cut(tagged[last:], ":")
	repository := tagged[:last] + name
	near := []any{repository + ":" + pinnedTag, repository + ":latest", tagged + someDigest}
	for _, operand := range operands {
		text, _ := operand.(string)
		if registry := strings.TrimRight(text, "/*"); strings.Contains(registry, ".") && !strings.ContainsAny(registry, "*?@ ") {
			near = append(near, registry+"/"+tagged[last:])
		}
	}
	return append(near, repository, "other.example.com/"+tagged[last:])
}

// RealValues lists values to try before a text that is made up, if the field takes only certain ones.
func (f Field) RealValues(text string) []any {
	if text == Other && f.Name != "image" {
		return f.choices(nil)
	}
	return f.nearImages([]any{text})
}

func (f Field) ordinary(named []any) []any {
	if choices := f.choices(named); choices != nil {
		return choices
	}
	return []any{word, Other, true, false, int64(1), int64(0)}
}

func (f Field) choices(named []any) []any {
	for _, family := range families {
		if slices.ContainsFunc(family, func(choice string) bool { return choice == f.Now.Str() || slices.Contains(named, any(choice)) }) {
			return yamlnode.From(family).Value().([]any)
		}
	}
	return nil
}

var shapes = map[yamlnode.Kind]kubetype.Shape{yamlnode.String: kubetype.String, yamlnode.Bool: kubetype.Bool, yamlnode.Number: kubetype.Int}

// typed returns nil for a value that the field cannot hold. Without a type, the present value shows it.
func (f Field) typed(value any) any {
	switch value.(type) {
	case nil, []any, map[string]any:
		return nil
	}
	shape := f.Type.Shape
	if shape == kubetype.Unknown || shape == kubetype.Any {
		shape = shapes[f.Now.Kind()]
	}
	text, isText := value.(string)
	if !isText {
		text = yamlnode.Inline(value)
	}
	number, notWhole := strconv.ParseInt(text, 10, 64)
	isBool := text == "true" || text == "false"
	switch {
	case isBool && (shape == kubetype.Bool || shape == kubetype.Unknown):
		return text == "true"
	case notWhole == nil && slices.Contains([]kubetype.Shape{kubetype.Int, kubetype.Float, kubetype.IntOrString, kubetype.Unknown}, shape):
		return number
	case shape == kubetype.String && (isText || !isBool), shape == kubetype.IntOrString && !isBool && text != word && text != Other:
		return text
	case shape == kubetype.Quantity && leadingNumber().MatchString(text):
		return text
	case shape == kubetype.Unknown, !f.Type.IsKnown() && shape == kubetype.Int && !isText && !isBool:
		return value
	}
	return nil
}
