package patch

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"

	jsonpatch "github.com/evanphx/json-patch/v5"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/jmespath"
	"whymatch/engine/report"
)

// Kyverno: pkg/engine/mutate/patch/patchJSON6902.go.
var kyvernosOptions = &jsonpatch.ApplyOptions{SupportNegativeIndices: true, AllowMissingPathOnRemove: true, EnsurePathExistsOnAdd: true}

// JSON6902 applies a `patchesJson6902`: as it is written, and as its variables have made it. It takes
// one operation at a time, so that each change has the place of its operation.
func JSON6902(written *yamlnode.Node, text string, object *yamlnode.Node, budget *jmespath.Budget) Result {
	result := Result{Object: object, At: written.HeadRange()}
	operations, err := decodeOperations(text, budget)
	if err != nil {
		return failure(err, written)
	}
	var removers []*yamlnode.Node
	isRewritten := false
	for i, place := range placesOf(written, len(operations)) {
		changed, isTextChanged, err := applyOperation(operations[i], result.Object, place, budget)
		switch {
		case err != nil:
			return failure(err, place)
		case changed != result.Object && operations[i].Kind() != "add":
			removers = append(removers, place)
		case changed == result.Object && len(result.Idle) < mostIdle:
			result.Idle = append(result.Idle, idleOperation(operations[i], place))
		}
		result.Object = changed
		isRewritten = isRewritten || isTextChanged
	}
	if len(removers) == 1 {
		result.At = removers[0].HeadRange()
	}
	result.IsApplied = yamlnode.Compare(object, result.Object) != nil
	if result.IsApplied {
		result.Err = checkOutcome(object, result.Object, budget)
		return result
	}
	if isRewritten {
		// The object is the same. Whether its text is depends on the order of the keys.
		var before, after []byte
		before, after, result.Err = applyToText(operations, object, budget)
		result.IsApplied = !bytes.Equal(before, after)
	}
	if isRewritten || len(result.Idle) == 0 {
		result.Idle = []report.Step{{Kind: report.StepPatch, Verdict: report.NotRun, Text: "the operations leave the object as it is", Want: report.Value{At: result.At}}}
	}
	return result
}

func failure(err error, place *yamlnode.Node) Result {
	result := Result{Err: err, At: place.HeadRange()}
	if refused, isRefused := errors.AsType[refusedOperation](err); isRefused {
		result.Message = refused.cause.Error()
	}
	return result
}

func describeOperation(operation jsonpatch.Operation) string {
	path, _ := operation.Path() // DecodePatch has checked that there is one
	return "the operation " + report.Code(operation.Kind()+" "+path)
}

// refusedOperation is an error of the library that Kyverno uses too.
type refusedOperation struct {
	operation jsonpatch.Operation
	cause     error
}

func (r refusedOperation) Error() string {
	switch {
	case errors.Is(r.cause, jsonpatch.ErrTestFailed):
		return describeOperation(r.operation) + " finds another value"
	case errors.Is(r.cause, jsonpatch.ErrMissing):
		return describeOperation(r.operation) + " needs a field that the object lacks"
	case errors.Is(r.cause, jsonpatch.ErrInvalidIndex):
		return describeOperation(r.operation) + " names an item that the list lacks"
	}
	return describeOperation(r.operation) + " cannot be applied: " + report.Code(r.cause.Error())
}

func applyOperation(operation jsonpatch.Operation, object, place *yamlnode.Node, budget *jmespath.Budget) (changed *yamlnode.Node, isTextChanged bool, err error) {
	if err := payForPath(operation, budget); err != nil {
		return nil, false, err
	}
	target := narrow(operation, object)
	before, after, err := applyToText(jsonpatch.Patch{target.operation}, target.part, budget)
	if err != nil {
		// Kyverno's message has the whole path.
		_, _, inFull := applyToText(jsonpatch.Patch{operation}, object, budget)
		return nil, false, cmp.Or(inFull, err)
	}
	if bytes.Equal(before, after) {
		return object, false, nil
	}
	part, err := readBack(after, target.part, place, budget)
	if err != nil || part == target.part {
		return object, true, err
	}
	return object.WithAt(target.path, part), true, nil
}

// applyToText names the first of the operations in an error.
func applyToText(operations jsonpatch.Patch, value *yamlnode.Node, budget *jmespath.Budget) (before, after []byte, err error) {
	if err := budget.SpendOn(value.Value()); err != nil {
		return nil, nil, err
	}
	before, _ = json.Marshal(value.Value()) // an object is always JSON
	if err := budget.Spend(len(before) / bytesPerUnit); err != nil {
		return nil, nil, err
	}
	defer func() {
		if recover() != nil {
			err = jmespath.Errorf(jmespath.Crash, "Kyverno panics at %s", describeOperation(operations[0]))
		}
	}()
	after, err = operations.ApplyWithOptions(before, kyvernosOptions)
	if err != nil {
		return nil, nil, refusedOperation{operations[0], err}
	}
	return before, after, nil
}

func readBack(document []byte, before, place *yamlnode.Node, budget *jmespath.Budget) (*yamlnode.Node, error) {
	decoder := json.NewDecoder(bytes.NewReader(document))
	decoder.UseNumber()
	var value any
	if err := decoder.Decode(&value); err != nil {
		return nil, jmespath.Errorf(jmespath.Invalid, "it leaves no object")
	}
	if err := budget.SpendOn(value); err != nil {
		return nil, err
	}
	return before.Become(yamlnode.WholeNumbers(value), place), nil
}

func idleOperation(operation jsonpatch.Operation, place *yamlnode.Node) report.Step {
	effect := " leaves the object as it is"
	switch operation.Kind() {
	case "remove":
		effect = " finds nothing to remove"
	case "test":
		effect = " holds"
	}
	return report.Step{Kind: report.StepPatch, Verdict: report.NotRun, Text: describeOperation(operation) + effect, Want: report.Value{At: place.HeadRange()}}
}
