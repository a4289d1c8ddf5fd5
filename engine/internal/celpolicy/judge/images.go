package judge

import (
	"strings"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/celpolicy/definition"
	"whymatch/engine/internal/celpolicy/expression"
	"whymatch/engine/report"
)

// unlistedImages says why an ImageValidatingPolicy cannot list the images of a Pod or its controller,
// or returns nil. That comes before its body, and goes by the resource alone, whatever the
// subresource. Kyverno: getImageExtractorsFromGVR in pkg/cel/compiler/images.go.
func (s *selection) unlistedImages(in expression.Input) *report.Step {
	resource := in.Values["request"].Get("requestResource")
	path, known := definition.PodSpecPath(resource.Get("group").Str(), resource.Get("version").Str(), resource.Get("resource").Str())
	if !known || s.Request.LacksObject {
		return nil
	}
	object := in.Values["object"]
	if object == nil {
		object = in.Values["oldObject"]
	}
	failure := func(at *yamlnode.Node, why string) *report.Step {
		return &report.Step{
			Kind: report.StepImages, Verdict: report.Failed, Want: report.Value{At: s.policy.Node.Get("kind").Range()}, Got: report.Value{At: at.HeadRange()},
			Text: "Kyverno lists the images in " + report.Code("object."+path) + " before it checks them, and " + why,
		}
	}
	spec := object.Get(strings.Split(path, ".")...)
	switch {
	case s.policy.ForJSON():
		return failure(nil, "with `mode: JSON` its own expression for that does not compile")
	case object.Len() == 0:
		return failure(s.Request.Operation, "on a DELETE `object` is empty")
	case spec == nil:
		return failure(object, "this object has no such field")
	}
	for _, list := range []string{"containers", "initContainers", "ephemeralContainers"} {
		if containers := spec.Get(list); containers != nil && containers.Kind() != yamlnode.List {
			return failure(containers, report.Code(list)+" is not a list")
		}
		for _, container := range spec.Get(list).Items() {
			if container.Get("image").Kind() != yamlnode.String {
				return failure(container, "a container has no `image`")
			}
		}
	}
	return nil
}
