package mutation

import (
	"bytes"
	"encoding/json"
	"errors"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	jsonpatch "gopkg.in/evanphx/json-patch.v4"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/celpolicy/expression"
	"whymatch/engine/internal/celpolicy/library"
	"whymatch/engine/report"
)

// Kyverno: pkg/cel/policies/mpol/compiler/json.go. It uses an older release of the library than a
// ClusterPolicy does, in which `replace` adds a key that is missing, and `add` makes no parents.

// mostPlaced bounds the operations that are looked for in the text.
const mostPlaced = 200

var errCrash = errors.New("the webhook's handler panics")

// operation is a JSONPatch{…}.
type operation struct {
	fields  map[string]ref.Val
	place   *yamlnode.Node
	encoded jsonpatch.Operation
}

func (op operation) text(name string) string {
	text, _ := op.fields[name].(types.String)
	return string(text)
}

func (op operation) String() string {
	return "the operation " + report.Code(op.text("op")+" "+op.text("path"))
}

// applyJSONPatch takes one operation at a time, so that each change has the place of its own.
func (m *mutator) applyJSONPatch(e *expression.Expression, list ref.Val, object *yamlnode.Node) (patched, *report.Step) {
	operations, failure := readOperations(e, list)
	if failure != nil {
		return patched{}, failure
	}
	result := patched{object: object, idle: "its operations leave the object as it is", at: e.Node.HeadRange()}
	document, _ := json.Marshal(object.Value()) // an object is always JSON
	for _, op := range operations {
		if stop := m.spend(len(document)); stop != nil {
			return result, stop
		}
		var err error
		document, err = op.apply(document)
		if errors.Is(err, jsonpatch.ErrTestFailed) {
			return patched{object: object, idle: op.String() + " finds another value, which cancels the whole patch", at: op.place.HeadRange()}, nil
		}
		if err != nil {
			return result, op.refusal(err)
		}
		changed := result.object.Become(decode(document), op.place)
		if stop := checkOutcome(result.object, changed); stop != nil {
			return result, stop
		}
		if changed != result.object && op.text("op") == "remove" {
			result.at = op.place.HeadRange()
		}
		result.object = changed
	}
	if operations == nil {
		result.idle = "its list of operations is empty"
	}
	if result.object.Get("kind").Str() == "" {
		return result, fails(e.Node, m.whyNoKind(), "Internal error occurred: Object 'Kind' is missing")
	}
	return result, nil
}

func (m *mutator) whyNoKind() string {
	if m.values["object"].Len() == 0 {
		return "a DELETE has no object to change"
	}
	return "it leaves no object with a `kind`"
}

func readOperations(e *expression.Expression, list ref.Val) (operations []operation, failure *report.Step) {
	literals := e.Literals()
	for i, item := range library.Items(list) {
		literal, isStruct := item.(*library.Struct)
		if !isStruct || literal.Name != expression.PatchType.TypeName() {
			return nil, fails(e.Node, "an item of its list is not a `JSONPatch{…}`", "type mismatch: JSONPatchType.expression should evaluate to array of JSONPatch")
		}
		op := operation{fields: literal.Fields, place: e.Node}
		if i < mostPlaced {
			op.place = placeOfOperation(e, literals, op)
		}
		if failure := op.encode(); failure != nil {
			return nil, failure
		}
		operations = append(operations, op)
	}
	return operations, nil
}

func (op *operation) encode() *report.Step {
	const notJSON = "JSONPath valueExpression evaluated to a type that could not marshal to JSON: "
	fields := map[string]any{"op": op.text("op"), "path": op.text("path")}
	if from := op.text("from"); from != "" {
		fields["from"] = from
	}
	var err error
	switch value := op.fields["value"].(type) {
	case nil:
	case *library.Struct:
		var refused *misfit
		fields["value"], refused = (&converter{lead: notJSON, takesUnsigned: true}).convert(value)
		if refused != nil {
			return fails(op.place, refused.clause, refused.message)
		}
	default:
		fields["value"], err = library.JSON(value)
	}
	if errors.Is(err, library.ErrNestedStruct) {
		return fails(op.place, "Kyverno panics at an `Object{…}` inside a list or a map in `value`: write plain maps there", errCrash.Error())
	}
	op.encoded = jsonpatch.Operation{}
	for name, value := range fields {
		encoded, failure := json.Marshal(withEmptyLists(value))
		err = errors.Join(err, failure)
		op.encoded[name] = new(json.RawMessage(encoded))
	}
	if err != nil {
		return fails(op.place, "the `value` of "+op.String()+" has no form in JSON", notJSON+err.Error())
	}
	return nil
}

// withEmptyLists keeps an Object's empty list from being written as null.
func withEmptyLists(value any) any { return yamlnode.From(value).Value() }

func (op operation) apply(document []byte) (changed []byte, err error) {
	defer func() {
		if recover() != nil {
			err = errCrash
		}
	}()
	return jsonpatch.Patch{op.encoded}.Apply(document)
}

func (op operation) refusal(err error) *report.Step {
	predicate := " cannot be applied: " + report.Code(err.Error())
	switch {
	case errors.Is(err, jsonpatch.ErrMissing) && op.text("op") == "add":
		predicate = " needs a parent that the object lacks: `add` does not make the maps and lists on its way"
	case errors.Is(err, jsonpatch.ErrMissing):
		predicate = " needs a field that the object lacks"
	case errors.Is(err, jsonpatch.ErrInvalidIndex):
		predicate = " names an item that the list lacks"
	}
	return fails(op.place, op.String()+predicate, "JSON Patch: "+err.Error())
}

func decode(document []byte) (value any) {
	decoder := json.NewDecoder(bytes.NewReader(document))
	decoder.UseNumber()
	_ = decoder.Decode(&value) // the library has just written it
	return yamlnode.WholeNumbers(value)
}
