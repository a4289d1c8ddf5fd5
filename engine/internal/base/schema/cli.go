package schema

import (
	"maps"
	"slices"
	"sync"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

const nativeGroup = "admissionregistration.k8s.io/"

// CheckInCLI is Check for Kyverno's CLI. Of Kubernetes' own policies that knows only the OpenAPI of
// 1.32, which says little more than the names and types of their fields.
func CheckInCLI(root *yamlnode.Node) []report.Problem {
	kind := root.Get("kind").Str()
	native, isNative := nativeKindsInCLI()[kind]
	if !isNative {
		return Check(root)
	}
	if written := root.Nearest("apiVersion"); written.Str() != native.APIVersion {
		return []report.Problem{Refusal(CodeUnknownVersion, written.HeadRange(),
			"Kyverno's CLI has a "+kind+" only at "+report.Code(native.APIVersion), "Use that in a test.")}
	}
	var c checker
	c.value(place{node: root, shape: native.Shape})
	c.metadata(root, false)
	return c.problems
}

// nativeKindsInCLI makes the mutating kinds out of the validating ones, from which they differ in a few fields.
var nativeKindsInCLI = sync.OnceValue(func() map[string]Kind {
	text := &Shape{Type: String}
	expression := &Shape{Type: Object, Fields: map[string]*Shape{"expression": text}}
	mutation := &Shape{Type: Object, Required: []string{"patchType"}, Fields: map[string]*Shape{"patchType": text, "applyConfiguration": expression, "jsonPatch": expression}}
	kinds := map[string]Kind{}
	for _, suffix := range []string{"AdmissionPolicy", "AdmissionPolicyBinding"} {
		written := Of(nativeGroup+"v1", "Validating"+suffix)
		kinds["Validating"+suffix] = Kind{APIVersion: nativeGroup + "v1", Shape: published(written)}
		mutating := published(written)
		spec := mutating.Fields["spec"].Fields
		if spec["validations"] != nil {
			spec["mutations"] = &Shape{Type: Array, Items: mutation}
			spec["reinvocationPolicy"] = text
		}
		maps.DeleteFunc(spec, func(name string, _ *Shape) bool {
			return slices.Contains([]string{"validations", "auditAnnotations", "validationActions"}, name)
		})
		kinds["Mutating"+suffix] = Kind{APIVersion: nativeGroup + "v1alpha1", Shape: mutating}
	}
	return kinds
})

// published copies a shape without the limits that only the API server's code has. Just the
// entries that hold an expression require anything.
func published(s *Shape) *Shape {
	if s == nil {
		return nil
	}
	loose := &Shape{Type: s.Type, Open: s.Open, Values: published(s.Values), Items: published(s.Items), Fields: map[string]*Shape{}}
	for name, field := range s.Fields {
		loose.Fields[name] = published(field)
	}
	if s.Fields["expression"] != nil || s.Fields["valueExpression"] != nil {
		loose.Required = s.Required
	}
	return loose
}
