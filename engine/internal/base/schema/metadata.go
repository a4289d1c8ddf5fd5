package schema

import (
	"fmt"
	"strings"

	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

const maxAnnotationBytes = 256 << 10

// BadKey refuses the key of a label or an annotation.
func BadKey(key string, at report.Range) report.Problem {
	return Refusal(CodeInvalidName, at, report.Code(key)+
		" is not a valid key", "Use up to 63 letters, digits, `-`, `_` and `.`, with a letter or digit at each end, after an optional `example.com/` prefix.")
}

// BadLabelValue refuses a label's value.
func BadLabelValue(value *yamlnode.Node) report.Problem {
	return Refusal(CodeInvalidName, value.Range(), report.Code(value.Str())+
		" is not a valid label value", "Use up to 63 letters, digits, `-`, `_` and `.`, with a letter or digit at each end.")
}

func (c *checker) metadata(root *yamlnode.Node, namespaced bool) {
	metadata := root.Get("metadata")
	c.name(root)
	if namespace := metadata.Get("namespace"); namespaced && namespace.Str() != "" && !kube.IsDNSLabel(namespace.Str()) {
		c.add(Refusal(CodeInvalidName, namespace.Range(), report.Code(namespace.Str())+
			" is not a valid namespace", "Use up to 63 lower-case letters, digits and `-`, with a letter or digit at each end."))
	}
	for _, label := range metadata.Get("labels").Fields() {
		if !kube.IsLabelKey(label.Name) {
			c.add(BadKey(label.Name, label.Key.Range()))
		}
		if !kube.IsLabelValue(label.Value.Str()) {
			c.add(BadLabelValue(label.Value))
		}
	}
	size := 0
	for _, annotation := range metadata.Get("annotations").Fields() {
		size += len(annotation.Name) + len(annotation.Value.Str())
		if !kube.IsLabelKey(strings.ToLower(annotation.Name)) {
			c.add(BadKey(annotation.Name, annotation.Key.Range()))
		}
	}
	if size > maxAnnotationBytes {
		c.add(Refusal(CodeInvalidValue, metadata.Get("annotations").HeadRange(), fmt.Sprintf("the annotations hold %d bytes", size), "Shorten them to 256 KiB."))
	}
	for _, finalizer := range metadata.Get("finalizers").Items() {
		if finalizer.Kind() == yamlnode.String && !kube.IsLabelKey(finalizer.Str()) {
			c.add(BadKey(finalizer.Str(), finalizer.Range()))
		}
	}
}

func (c *checker) name(root *yamlnode.Node) {
	name := root.Get("metadata", "name")
	switch {
	case name.IsNull() || name.Value() == "":
		c.add(Refusal(CodeMissingField, root.Nearest("metadata", "name").HeadRange(), "the document has no `metadata.name`", "Give it a name."))
	case name.Kind() == yamlnode.String && !kube.IsSubdomain(name.Str()):
		problem := Refusal(CodeInvalidName, name.Range(), report.Code(name.Str())+
			" is not a valid name", "Use lower-case letters, digits, `-` and `.`, with a letter or digit at each end.")
		if valid := strings.NewReplacer("_", "-", " ", "-").Replace(strings.ToLower(name.Str())); kube.IsSubdomain(valid) {
			problem = problem.WithFix("Use", "the name "+report.Code(valid), edit.Replace(name, valid)...)
		}
		c.add(problem)
	}
}
