package kubetype

import (
	"slices"
	"strings"
	"testing"

	"whymatch/engine/internal/base/kube"
)

func TestPodFields(t *testing.T) {
	spec := Of(kube.Pod).Field("spec")
	containers := spec.Field("containers")
	ports := containers.Item().Field("ports")
	for claim, holds := range map[string]bool{
		"containers merge by name":        containers.IsMerged() && containers.MergeKey == "name",
		"tolerations are replaced":        !spec.Field("tolerations").IsMerged(),
		"ports have two keys":             slices.Equal(ports.ListKeys, []string{"containerPort", "protocol"}),
		"nodeSelector is atomic":          spec.Field("nodeSelector").IsAtomic(),
		"hostNetwork: false is dropped":   spec.Field("hostNetwork").DropsZero(),
		"hostUsers: false is kept":        !spec.Field("hostUsers").DropsZero(),
		"resources is always written":     containers.Item().Field("resources").IsAlwaysWritten,
		"creationTimestamp is left out":   Metadata().Field("creationTimestamp").DropsZero(),
		"a limit is a quantity":           containers.Item().Field("resources").Field("limits").Field("cpu").Shape == Quantity,
		"an inline struct's fields count": spec.Field("volumes").Item().Field("hostPath").IsPointer,
	} {
		if !holds {
			t.Errorf("not true: %s", claim)
		}
	}
}

func TestPathsThatLeaveTheTable(t *testing.T) {
	for name, found := range map[string]*Type{
		"a custom kind":         Of(kube.KindOf("example.com/v1", "Widget")).Field("spec").Item(),
		"a struct with no kind": Of(kube.KindOf("v1", "Container")),
		"a misspelt field":      Of(kube.Pod).Field("spce").Field("containers"),
		"a nil type":            (*Type)(nil).Field("spec"),
	} {
		if found.IsKnown() || found.MergeKey != "" {
			t.Errorf("%s is known: %+v", name, found)
		}
	}
}

func TestTableIsComplete(t *testing.T) {
	for _, r := range kube.NewDiscovery().All() {
		isCustom := strings.HasSuffix(r.Group, "kyverno.io") || r.Group == "wgpolicyk8s.io"
		if Of(r.Object).IsKnown() == isCustom {
			t.Errorf("%s: known is %t", r.Object, isCustom)
		}
	}
	for name, b := range bodies() {
		for _, field := range b.self.Fields() {
			leaf := field.Type
			for leaf.element != nil {
				leaf = leaf.element
			}
			if leaf.Shape == Struct && leaf.body == nil {
				t.Errorf("%s.%s is a %s, which the table lacks", name, field.Name, leaf.Name)
			}
		}
	}
}
