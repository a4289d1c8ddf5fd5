package condition

import (
	"reflect"
	"strconv"
	"strings"
	"sync"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/jmespath"
	"whymatch/engine/report"
)

// Element is one item of the list of a `foreach`.
type Element struct {
	Value any
	// Node has the value's places, if it is a part of the request or of the cluster text.
	Node *yamlnode.Node
	// List and Position say where it comes from. If that is not known, they are the expression and Index.
	List     string
	Position int
	Index    int
}

// List evaluates the `list` of a `foreach`. A value that is no list is its only element, and nulls
// are left out. Kyverno: EvaluateList in pkg/engine/utils/foreach.go.
func (s *Scope) List(written *yamlnode.Node) (elements []Element, step report.Step, err error) {
	s.start()
	s.resolutions = &resolutions{bare: "`[]`"}
	value, err := s.query(written.Str(), occurrence{node: written})
	if err == nil {
		err = s.budget.SpendOn(value)
	}
	if err != nil {
		return nil, failed(report.Step{Kind: report.StepVariable, Children: s.resolutions.steps, Reads: s.resolutions.reads}, written, err), err
	}
	items, isList := value.([]any)
	if typed, isTyped := value.([]map[string]any); isTyped {
		items = jmespath.List(typed)
	} else if !isList {
		items = []any{value}
	}
	list := s.originOf(written.Str())
	for i, item := range items {
		if item == nil {
			continue
		}
		element := Element{Value: item, List: strings.TrimSpace(written.Str()), Position: i, Index: i}
		if err := s.locateElement(&element, list); err != nil {
			return nil, failed(report.Step{Kind: report.StepVariable}, written, err), err
		}
		elements = append(elements, element)
	}
	return elements, s.resolutions.steps[0], nil
}

// locateElement finds a map of the request wherever an expression has put it, and any other value
// only in a list that a plain path leads to.
func (s *Scope) locateElement(element *Element, list *yamlnode.Node) error {
	if found, isKnown := s.elements()[addressOf(element.Value)]; isKnown {
		element.Node = found.Node
		element.List = found.List
		element.Position = found.Position
		return nil
	}
	value, err := asJSON(element.Value)
	if err != nil {
		return err
	}
	element.Node = list.Child(element.Index).Become(value, nil)
	if name := list.Key().Str(); name != "" && list.Kind() == yamlnode.List {
		element.List = name
	}
	return nil
}

// elementIndex has the maps in the request's lists, by their address. It is built on first need.
type elementIndex func() map[uintptr]Element

func newElementIndex(value any, node *yamlnode.Node) elementIndex {
	return sync.OnceValue(func() map[uintptr]Element {
		index := map[uintptr]Element{}
		addElements(index, value, node, "")
		return index
	})
}

func addElements(index map[uintptr]Element, value any, node *yamlnode.Node, name string) {
	switch value := value.(type) {
	case map[string]any:
		for _, field := range node.Fields() {
			addElements(index, value[field.Name], field.Value, field.Name)
		}
	case []any:
		for i, item := range value {
			if address := addressOf(item); address != 0 {
				index[address] = Element{Value: item, Node: node.Child(i), List: name, Position: i}
			}
			addElements(index, item, node.Child(i), name)
		}
	}
}

// addressOf is zero for what is not a map.
func addressOf(value any) uintptr {
	if _, isMap := value.(map[string]any); !isMap {
		return 0
	}
	return reflect.ValueOf(value).Pointer()
}

// Inside returns the scope of one element, with the context entries of its loop. Leave must follow.
// The step is set if an entry's name is at fault. Kyverno: AddElement in pkg/engine/context/context.go.
func (s *Scope) Inside(element Element, nesting int, context *yamlnode.Node) (*Scope, *report.Step) {
	inner := s.Copy()
	for _, suffix := range []string{"", strconv.Itoa(nesting)} {
		inner.root["element"+suffix] = asWritten(element.Value)
		inner.root["elementIndex"+suffix] = int64(element.Index)
		inner.setOrigin("element"+suffix, element.Node)
	}
	if err := s.budget.Spend(unitsPerElement + len(s.root) + len(s.entries)); err != nil {
		return inner, new(failed(report.Step{Kind: report.StepItem}, context, err))
	}
	return inner, inner.addEntries(context)
}

const unitsPerElement = 20

// Leave loads again, outside the loop, each outer entry that an element has loaded. One that fails
// there stays without a value. Kyverno: Reset in pkg/engine/context/deferred.go.
func (s *Scope) Leave(inner *Scope) {
	s.resolutions = &resolutions{}
	for i, outer := range s.entries {
		if !outer.tried && inner.entries[i].isLoaded {
			_ = s.load(i, outer.name) // Kyverno only logs the error
		}
	}
}

// CheckLoop evaluates the preconditions of a `foreach`, which may be nil. isFatal is set for an error
// that a validation does not pass over.
func (s *Scope) CheckLoop(preconditions *yamlnode.Node) (step report.Step, isFatal bool) {
	step = checkConditions(preconditions, func(condition *yamlnode.Node) report.Step {
		checked, err := s.checkCondition(condition, asWritten)
		isFatal = jmespath.IsFatal(err)
		return checked
	})
	return step, isFatal
}
