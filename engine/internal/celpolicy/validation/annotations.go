package validation

import (
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/celpolicy/expression"
	"whymatch/engine/report"
)

// BrokenAnnotation runs the auditAnnotations of a policy that mutates or generates. It returns the
// step of the first that fails or cannot be judged, or nil.
func BrokenAnnotation(annotations *yamlnode.Node, scope *expression.Scope, run *expression.Run) *report.Step {
	var r Result
	v := Validator{list: Compile(nil, annotations, scope, expression.Written), run: run}
	v.findBrokenAnnotation(&r)
	if len(r.Findings) == 0 {
		return nil
	}
	return &r.Step.Children[0]
}
