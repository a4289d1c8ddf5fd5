package expression

import (
	"maps"
	"slices"
	"strings"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"

	"whymatch/engine/internal/celpolicy/library"
)

type fields = map[string]*cel.Type

// The types that a MutatingPolicy's expressions must have.
var (
	ObjectType = cel.ObjectType("Object")
	PatchType  = cel.ObjectType("JSONPatch")
)

var (
	text    = cel.StringType
	texts   = cel.ListType(text)
	textMap = cel.MapType(text, text)

	requestType    = cel.ObjectType("kubernetes.AdmissionRequest")
	namespaceType  = cel.ObjectType("kubernetes.Namespace")
	variablesType  = cel.ObjectType("kyverno.variables")
	exceptionsType = cel.ObjectType("libs.Exception")
)

func kubernetesType(name string) *cel.Type { return cel.ObjectType("kubernetes." + name) }

// declaredTypes lists the fields that the type checker knows. `request.uid` is not among them.
var declaredTypes = map[string]fields{
	requestType.TypeName(): {
		"kind": kubernetesType("GroupVersionKind"), "requestKind": kubernetesType("GroupVersionKind"),
		"resource": kubernetesType("GroupVersionResource"), "requestResource": kubernetesType("GroupVersionResource"),
		"subResource": text, "requestSubResource": text, "name": text, "namespace": text, "operation": text,
		"userInfo": kubernetesType("UserInfo"), "dryRun": cel.BoolType, "options": cel.DynType,
	},
	"kubernetes.GroupVersionKind":     {"group": text, "version": text, "kind": text},
	"kubernetes.GroupVersionResource": {"group": text, "version": text, "resource": text},
	"kubernetes.UserInfo":             {"username": text, "uid": text, "groups": texts, "extra": cel.MapType(text, texts)},
	namespaceType.TypeName(): {
		"metadata": kubernetesType("NamespaceMetadata"), "spec": kubernetesType("NamespaceSpec"), "status": kubernetesType("NamespaceStatus"),
	},
	"kubernetes.NamespaceMetadata": {
		"name": text, "generateName": text, "namespace": text, "labels": textMap, "annotations": textMap, "UID": text,
		"creationTimestamp": cel.TimestampType, "deletionTimestamp": cel.TimestampType, "deletionGracePeriodSeconds": cel.IntType,
		"generation": cel.IntType, "resourceVersion": text, "finalizers": texts,
	},
	"kubernetes.NamespaceSpec":   {"finalizers": texts},
	"kubernetes.NamespaceStatus": {"phase": text, "conditions": cel.ListType(kubernetesType("NamespaceCondition"))},
	"kubernetes.NamespaceCondition": {
		"type": text, "status": text, "reason": text, "message": text, "lastTransitionTime": cel.TimestampType,
	},
	exceptionsType.TypeName():             {"allowedImages": texts, "allowedValues": texts},
	library.ServiceAccountType.TypeName(): {"Name": text, "Namespace": text},
}

// typeProvider adds a dialect's own types to cel-go's.
type typeProvider struct {
	types.Provider
	declared map[string]fields
	patches  bool // Object and Object.a.b exist, with any fields
}

func newTypeProvider(d Dialect, base types.Provider) *typeProvider {
	p := &typeProvider{Provider: base, declared: maps.Clone(declaredTypes), patches: d.Host == Mutating || d.Patches}
	if p.patches {
		p.declared[PatchType.TypeName()] = fields{"op": text, "from": text, "path": text, "value": cel.DynType}
	}
	if d.Host >= Exception {
		request := maps.Clone(p.declared[requestType.TypeName()])
		request["object"], request["oldObject"] = cel.DynType, cel.DynType
		p.declared[requestType.TypeName()] = request
	}
	return p
}

func (p *typeProvider) isOpen(name string) bool {
	return p.patches && strings.HasPrefix(name+".", ObjectType.TypeName()+".")
}

func (p *typeProvider) FindStructType(name string) (*types.Type, bool) {
	if _, declared := p.declared[name]; declared || p.isOpen(name) {
		return types.NewTypeTypeWithParam(cel.ObjectType(name)), true
	}
	return p.Provider.FindStructType(name)
}

func (p *typeProvider) FindStructFieldNames(name string) ([]string, bool) {
	if declared, ok := p.declared[name]; ok {
		return slices.Sorted(maps.Keys(declared)), true
	}
	return p.Provider.FindStructFieldNames(name)
}

func (p *typeProvider) FindStructFieldType(name, field string) (*types.FieldType, bool) {
	if p.isOpen(name) {
		return &types.FieldType{Type: cel.DynType}, true
	}
	if declared, ok := p.declared[name][field]; ok {
		return &types.FieldType{Type: declared}, true
	}
	return p.Provider.FindStructFieldType(name, field)
}

func (p *typeProvider) NewValue(name string, given map[string]ref.Val) ref.Val {
	if p.isOpen(name) || name == PatchType.TypeName() {
		return library.NewStruct(name, given)
	}
	return p.Provider.NewValue(name, given)
}

// names lists the variables and functions that could have been meant by a misspelt one.
func (e *environment) names() []string {
	var names []string
	for _, variable := range e.cel.Variables() {
		names = append(names, variable.Name())
	}
	return append(names, slices.Sorted(maps.Keys(e.cel.Functions()))...)
}

// fieldsAt lists the declared fields of the value at a path.
func (e *environment) fieldsAt(path []string) []string {
	declared := fields{}
	for _, variable := range e.cel.Variables() {
		declared[variable.Name()] = variable.Type()
	}
	for _, name := range path {
		if declared[name] == nil {
			return nil
		}
		declared = e.provider.declared[declared[name].TypeName()]
	}
	return slices.Sorted(maps.Keys(declared))
}
