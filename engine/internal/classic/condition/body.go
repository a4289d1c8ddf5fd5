package condition

import (
	"errors"
	"maps"
	"math"
	"strings"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/jmespath"
	"whymatch/engine/internal/classic/variable"
	"whymatch/engine/report"
)

// Budget is what is left for the rule's work on the request.
func (s *Scope) Budget() *jmespath.Budget {
	if s.budget == nil {
		s.budget = jmespath.NewBudget()
		s.budget.Allow(s.size())
	}
	return s.budget
}

// Resolved is a part of a body with its variables replaced.
type Resolved struct {
	// Node has the written places. A variable's value has the place of its string.
	Node *yamlnode.Node
	// Steps has one item for each of the first variables.
	Steps []report.Step
	// Failure is set if there is no Node.
	Failure *report.Step
}

// Resolve replaces the references and the variables in a part of a body.
func (s *Scope) Resolve(written *yamlnode.Node) Resolved {
	if !variable.IsIn(written.Value()) {
		return Resolved{Node: written}
	}
	s.start()
	s.resolutions = &resolutions{}
	value, err := s.substitute(written, written.Value())
	if err == nil {
		value, err = asJSON(value)
	}
	if err != nil {
		step := failed(report.Step{Kind: report.StepVariable, Children: s.resolutions.steps, Reads: s.resolutions.reads}, written, err)
		return Resolved{Failure: &step}
	}
	return Resolved{Node: written.Become(value, nil), Steps: s.resolutions.steps}
}

var errNotJSON = errors.New("a variable's value cannot be written as JSON")

// asJSON copies the value of an expression, with only the types that a node can hold.
func asJSON(value any) (copied any, err error) {
	copied = mapScalars(value, func(scalar any) any {
		switch scalar := scalar.(type) {
		case nil, bool, string, int64:
		case int:
			return int64(scalar)
		case []map[string]any:
			items, itemsErr := asJSON(jmespath.List(scalar))
			err = errors.Join(err, itemsErr)
			return items
		case float64:
			if math.IsNaN(scalar) || math.IsInf(scalar, 0) {
				err = errNotJSON
			}
		default:
			err = errNotJSON
		}
		return scalar
	})
	return copied, err
}

// Deny evaluates the conditions of a `deny`. The message joins those of the conditions that hold.
// Kyverno: pkg/engine/variables/evaluate.go.
func (s *Scope) Deny(conditions *yamlnode.Node) (step report.Step, message string) {
	if conditions.IsNull() {
		return noConditions(conditions), ""
	}
	s.start()
	var messages []string
	step = checkConditions(conditions, func(condition *yamlnode.Node) report.Step {
		checked := s.checkPrecondition(condition)
		if own := field(condition, "message").Str(); own != "" && checked.Holds() {
			messages = append(messages, own)
		}
		return checked
	})
	if conditions.Kind() == yamlnode.List {
		return step, strings.Join(messages, ";")
	}
	return step, strings.Join(messages, "; ")
}

// SetObject makes another object `request.object`. It has not been through JSON, so it keeps its integers.
func (s *Scope) SetObject(object *yamlnode.Node) {
	s.start()
	s.setInRequest("object", object)
	s.elements = newElementIndex(s.root["request"], s.origins["request"])
}

// TurnToOldObject makes the request look like the creation of its old object. Context entries that
// are loaded stay as they are, and so does `images`.
// Kyverno: validateOldObject in pkg/engine/handlers/validation/validate_resource.go.
func (s *Scope) TurnToOldObject() {
	s.start()
	s.setInRequest("oldObject", yamlnode.Object())
	s.setInRequest("operation", s.request.Operation.Derive("CREATE"))
	s.SetObject(s.request.OldObject)
}

func (s *Scope) setInRequest(name string, node *yamlnode.Node) {
	shared, _ := s.root["request"].(map[string]any)
	request := map[string]any{}
	maps.Copy(request, shared)
	request[name] = node.Value()
	s.root["request"] = request
	fields, _ := s.locate(jmespath.Path{"request"})
	s.setOrigin("request", fields.With(name, node))
}
