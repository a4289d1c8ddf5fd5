package mutation

import (
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/google/cel-go/common/types/ref"
	"sigs.k8s.io/structured-merge-diff/v6/typed"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/kubetype"
	"whymatch/engine/internal/base/lazy"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/celpolicy/expression"
	"whymatch/engine/internal/celpolicy/library"
	"whymatch/engine/internal/celpolicy/mutation/shape"
	"whymatch/engine/report"
)

// Kyverno: pkg/cel/policies/mpol/compiler/applyconfig.go. Kubernetes: ApplyStructuredMergeDiff in
// pkg/admission/plugin/policy/mutating/patch/smd.go of k8s.io/apiserver.

// How a cluster's messages start.
const (
	notApplicable = "error applying patch: "
	badPatch      = notApplicable + "failed to convert patch object to typed object: "
	badObject     = notApplicable + "failed to convert original object to typed object: "
)

// merge is one ApplyConfiguration on its way into an object.
type merge struct {
	*mutator
	places fieldPlaces
	kind   kube.GVK
	schema *shape.Schema
}

func (m *mutator) applyConfiguration(e *expression.Expression, value ref.Val, object *yamlnode.Node) (patched, *report.Step) {
	g := merge{mutator: m, places: placesIn(e), kind: kube.KindOf(object.Get("apiVersion").Str(), object.Get("kind").Str())}
	literal, isObject := value.(*library.Struct)
	if !isObject {
		return patched{}, fails(e.Node, "its value is not an `Object{…}`", "unsupported return type from ApplyConfiguration expression: "+value.Type().TypeName())
	}
	converted, refused := (&converter{lead: badPatch}).convert(literal)
	if refused != nil {
		return patched{}, g.refuse(refused)
	}
	patch := converted.(map[string]any)
	patch["apiVersion"], patch["kind"] = g.kind.APIVersion(), g.kind.Kind
	if failure := g.findSchema(); failure != nil {
		return patched{}, failure
	}
	if stop := m.spend(object.Size() + yamlnode.From(patch).Size()); stop != nil {
		return patched{}, stop
	}
	if failure := g.checkPatch(patch); failure != nil {
		return patched{}, failure
	}
	merged, failure := g.into(object, patch)
	if failure != nil {
		return patched{}, failure
	}
	result := patched{object: object, idle: "the object already has all that it asks for", at: e.Node.HeadRange(), notes: g.assumption(patch)}
	if change := yamlnode.Compare(object, object.Become(asJSON(merged), e.Node)); change != nil {
		result.object = g.places.changed(change, literal.Name)
	}
	return result, nil
}

func (g *merge) refuse(refused *misfit) *report.Step {
	step := fails(g.places.at(refused.path), refused.clause, refused.message)
	if strings.HasPrefix(refused.message, "type mismatch") && g.places.of.Text != g.places.of.Node.Str() {
		step.Notes = []report.Note{{Code: "autogen-type-name", At: step.Want.At,
			Text: "Autogen has moved the fields into the Pod template, and it renames only `Object.spec` and `Object.metadata.labels` or `.annotations`. " +
				"Keep the policy to Pods with `autogen.podControllers.controllers: []`."}}
	}
	return step
}

func (g *merge) findSchema() *report.Step {
	at := g.places.of.Node
	if g.policy.Host == expression.Native {
		g.schema = shape.Deduced()
		return nil
	}
	g.schema = shape.Of(g.Evaluation, g.kind, false)
	switch {
	case g.kind.Kind == "":
		return fails(at, g.whyNoKind(), badPatch+"no corresponding type for /, Kind=")
	case g.AsCLI && !kubetype.Of(g.kind).IsKnown() && (g.schema.IsGuessed || !g.Cluster.HasClusterResources()):
		return fails(at, "Kyverno's CLI has a schema for a "+report.Code(g.kind.Kind)+" only if `clusterResources` name its definition", notApplicable+"type converter must not be nil")
	case g.schema == nil:
		return fails(at, "the cluster publishes no schema for a "+report.Code(g.kind.Kind)+", so only a `JSONPatch` can change one",
			badPatch+"no corresponding type for "+g.kind.Group+"/"+g.kind.Version+", Kind="+g.kind.Kind)
	}
	return nil
}

func (g *merge) checkPatch(patch map[string]any) *report.Step {
	found := g.schema.Inspect(patch)
	if path := found.Undeclared; path != "" {
		return fails(g.placeOf(path), "a "+report.Code(g.kind.Kind)+" has no field "+spell(path), badPatch+path+": field not declared in schema")
	}
	if _, err := g.schema.FromUnstructured(patch); err != nil {
		wrong := firstOf(err)
		return fails(g.placeOf(wrong.Path), spell(wrong.Path)+" "+whyRefused(wrong), badPatch+wrong.Error())
	}
	if len(found.Atomic) > 0 && !g.policy.Spec.Get("evaluation", "useServerSideApply").BoolOr(false) {
		step := fails(g.placeOf(found.Atomic[0]), spell(found.Atomic[0])+" is atomic, and an `ApplyConfiguration` may not touch what can only be replaced as a whole",
			notApplicable+"invalid ApplyConfiguration: may not mutate atomic arrays, maps or structs: "+strings.Join(found.Atomic, ", "))
		step.Notes = []report.Note{{Code: "atomic-field", At: step.Want.At,
			Text: "Change it with a `JSONPatch`, or set `evaluation.useServerSideApply: true`, with which the mutation's value replaces the object's."}}
		return step
	}
	if path := found.Guessed; path != "" {
		step := fails(g.placeOf(path), "the schema of "+report.Code(g.kind.Kind)+" says how the list "+spell(path)+" is merged: add its CustomResourceDefinition to the cluster text", "")
		step.Verdict = report.Unknown
		return step
	}
	return nil
}

// into merges a patch that has been checked.
func (g *merge) into(object *yamlnode.Node, patch map[string]any) (any, *report.Step) {
	schema := g.schema
	live, err := schema.FromUnstructured(object.Value(), typed.AllowDuplicates)
	// A field that the kind lacks never gets as far as Kyverno, so one that the request brings is no obstacle.
	if err != nil && !g.AsWritten && schema.Inspect(g.arrived.Value()).Undeclared != "" {
		schema = shape.Of(g.Evaluation, g.kind, true)
		live, err = schema.FromUnstructured(object.Value(), typed.AllowDuplicates)
	}
	if err != nil {
		wrong := firstOf(err)
		if path := schema.Inspect(object.Value()).Undeclared; path != "" {
			wrong = typed.ValidationError{Path: path, ErrorMessage: "field not declared in schema"}
		}
		return nil, fails(g.places.of.Node, "the object's "+spell(wrong.Path)+" "+whyRefused(wrong), badObject+wrong.Error())
	}
	wanted, err := schema.FromUnstructured(patch)
	if err == nil {
		live, err = live.Merge(wanted)
	}
	if err != nil {
		return nil, fails(g.places.of.Node, "it cannot be merged: "+report.Code(firstOf(err).Error()), notApplicable+"failed to merge patch: "+firstOf(err).Error())
	}
	return live.AsValue().Unstructured(), nil
}

// assumption says what is taken for granted about a custom kind whose schema is not known.
func (g *merge) assumption(patch map[string]any) []report.Note {
	for name := range patch {
		if g.schema.IsGuessed && name != "apiVersion" && name != "kind" && name != "metadata" {
			return []report.Note{{Code: "assumed-schema", At: g.places.of.Node.HeadRange(),
				Text: "The cluster text has no CustomResourceDefinition for " + report.Code(g.kind.Kind) + ", so its schema is taken to have these fields. Kyverno fails on one that it lacks."}}
		}
	}
	return nil
}

// firstOf picks by path, because the library goes through a map in any order.
func firstOf(err error) typed.ValidationError {
	all, isList := errors.AsType[typed.ValidationErrors](err)
	if !isList {
		return typed.ValidationError{ErrorMessage: err.Error()}
	}
	return slices.MinFunc(all, func(a, b typed.ValidationError) int { return strings.Compare(a.Error(), b.Error()) })
}

var wantedTypes = map[string]string{
	"expected string": "a string", "expected numeric": "a number", "expected boolean": "a boolean",
	"expected any scalar": "a string or a number", "expected list": "a list", "expected map": "a map",
}

func whyRefused(wrong typed.ValidationError) string {
	for start, wanted := range wantedTypes {
		if strings.HasPrefix(wrong.ErrorMessage, start) {
			return "must be " + wanted
		}
	}
	if key, isTwice := strings.CutPrefix(wrong.ErrorMessage, "duplicate entries for key "); isTwice {
		return "has two items with the key " + report.Code(strings.Trim(key, "[=]"))
	}
	return "does not fit the schema: " + report.Code(wrong.ErrorMessage)
}

var listKeys = lazy.Regexp(`\[[^\]]*\]`)

// placeOf and spell take a path of the library's: `.spec.containers[name="app"].args`.
func (g *merge) placeOf(path string) *yamlnode.Node {
	return g.places.at("Object" + listKeys().ReplaceAllString(path, ""))
}

func spell(path string) string { return report.Code(strings.TrimPrefix(path, ".")) }

// asJSON copies a merged value as it is once it has been written out and read again.
func asJSON(value any) any {
	switch value := value.(type) {
	case map[string]any:
		fields := make(map[string]any, len(value))
		for name, field := range value {
			fields[name] = asJSON(field)
		}
		return fields
	case []any:
		if value == nil {
			return nil
		}
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = asJSON(item)
		}
		return items
	case float64:
		if math.IsNaN(value) || math.IsInf(value, 0) {
			return nil
		}
	}
	return yamlnode.WholeNumbers(value)
}
