package library

import (
	"errors"
	"slices"
	"strings"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
	"k8s.io/apimachinery/pkg/api/validate/content"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// Kyverno: extensions/cel/libs/resource in its sdk, and pkg/cel/libs/context.go.

// resourceID is what ToGVR returns.
type resourceID struct{ apiVersion, plural string }

var resourceIDs = opaqueSort(cel.OpaqueType("schema.GroupVersionResource"), same[resourceID])

func (id resourceID) String() string { return id.apiVersion + "/" + id.plural }

var errNotServed = errors.New("the server could not find the requested resource")

const needObjects Need = "objects that only a cluster has"

func resourceFunctions(namespaced bool) Library {
	s := cel.StringType
	byName := slices.Concat(takes(s, s), namespaceParam(namespaced))
	byID := slices.Concat(takes(resourceIDs.Type), namespaceParam(namespaced))
	then := func(first []*cel.Type, last *cel.Type) []*cel.Type { return slices.Concat(first, takes(last)) }
	answer := func(verb string, ask func(query, []ref.Val) (any, error)) binding {
		return func(args ...ref.Val) ref.Val {
			q, rest := newQuery(args, namespaced)
			found, err := ask(q, rest)
			return q.outside.result(types.DefaultTypeAdapter.NativeToValue(found), err, "failed to "+verb+" resource")
		}
	}
	return slices.Concat(
		eitherCase(resources, "List", anyObject, answer("list", query.list), byName, byID, then(byName, stringMap), then(byID, stringMap)),
		eitherCase(resources, "Get", anyObject, answer("get", query.get), then(byName, s), then(byID, s)),
		eitherCase(resources, "Post", anyObject, needing("an answer that only a cluster can give"), then(byName, anyObject), takes(s, s, anyObject)),
		eitherCase(resources, "ToGVR", resourceIDs.Type, toGVR, takes(s, s)),
	)
}

// result ends a call that may have failed, or have needed what the cluster text does not say.
func (o *Outside) result(value ref.Val, err error, lead string) ref.Val {
	if need, isNeed := errors.AsType[Need](err); isNeed {
		o.Asked = need
		return types.WrapErr(need)
	}
	if err != nil {
		return types.NewErr("%s: %v", lead, err)
	}
	return value
}

// query is where a Get or a List looks.
type query struct {
	outside *Outside
	resourceID
	namespace string
}

// newQuery also returns the arguments that follow the namespace.
func newQuery(args []ref.Val, namespaced bool) (q query, rest []ref.Val) {
	q = query{outside: outsideOf(args[0]), resourceID: resourceIDs.of(args[1])}
	rest = args[2:]
	if args[1].Type() == types.StringType && len(rest) > 0 {
		q.resourceID = resourceID{text.of(args[1]), text.of(rest[0])}
		rest = rest[1:]
	}
	if namespaced {
		q.namespace = q.outside.ownNamespace()
	} else if len(rest) > 0 {
		q.namespace = text.of(rest[0])
		rest = rest[1:]
	}
	return q, rest
}

func (q query) get(rest []ref.Val) (any, error) {
	name := text.of(rest[0])
	if q.outside.isFaked() {
		return q.getFaked(name), nil
	}
	if name == "" {
		return nil, errors.New("name is required")
	}
	if len(content.IsPathSegmentName(name)) > 0 {
		return nil, errors.New("invalid resource name " + report.Code(name))
	}
	resource, err := q.resource()
	if errors.Is(err, errNotServed) || err == nil && resource.Namespaced && q.namespace == "" {
		return nil, nil // Kyverno gives null for whatever is not found
	}
	if err != nil {
		return nil, err
	}
	objects, err := q.outside.look(rule.Lookup{Resource: resource, Namespace: q.namespace, Name: name})
	return objects.Named(q.namespace, name).Value(), err
}

func (q query) list(rest []ref.Val) (any, error) {
	if q.outside.isFaked() {
		return q.listFaked()
	}
	wanted, err := labelsIn(rest)
	if err != nil {
		return nil, err
	}
	resource, err := q.resource()
	if err != nil {
		return nil, err
	}
	objects, err := q.outside.look(rule.Lookup{Resource: resource, Namespace: q.namespace})
	items := []any{}
	for _, object := range objects {
		if hasLabels(object, wanted) {
			items = append(items, object.Value())
		}
	}
	return map[string]any{
		"apiVersion": resource.APIVersion(), "kind": resource.Kind + "List", "metadata": map[string]any{"resourceVersion": "1"}, "items": items,
	}, err
}

func labelsIn(selector []ref.Val) (map[string]string, error) {
	labels := map[string]string{}
	for _, pairs := range selector {
		for _, key := range Items(pairs) {
			value, isText := pairs.(traits.Mapper).Get(key).(types.String)
			if !isText || !kube.IsLabelKey(text.of(key)) || !kube.IsLabelValue(string(value)) {
				return nil, errors.New("the selector has something that cannot be a label")
			}
			labels[text.of(key)] = string(value)
		}
	}
	return labels, nil
}

func hasLabels(object *yamlnode.Node, wanted map[string]string) bool {
	for key, value := range wanted {
		if object.Get("metadata", "labels", key).Value() != value {
			return false
		}
	}
	return true
}

// resource finds what the API server serves at the query's path.
func (q query) resource() (*kube.Resource, error) {
	if q.outside.State == nil || strings.Contains(q.plural, "/") {
		return nil, needObjects
	}
	kind := kube.KindOf(q.apiVersion, "")
	switch resource := q.outside.State.Cluster.ResourceAt(kind.Group, kind.Version, q.plural); {
	case kind.Version == "":
		return nil, errors.New("unexpected GroupVersion string: " + q.apiVersion)
	case resource == nil && MayBeCustom(kind.Group):
		return nil, needStored("the cluster's " + report.Code(q.plural))
	case resource == nil || !resource.Namespaced && q.namespace != "":
		return nil, errNotServed
	default:
		return resource, nil
	}
}

// MayBeCustom reports whether a CustomResourceDefinition can have the group: it needs a dot.
func MayBeCustom(group string) bool { return strings.Contains(group, ".") }

func needStored(what string) Need {
	return Need(what + ", of which the cluster text has none: add one there")
}

// lookupPrice is the work of going through the objects of a kind.
func lookupPrice(args []ref.Val) int {
	if args[0].Type() != resources || len(args) < 2 {
		return readingPrice(args)
	}
	q, _ := newQuery(args, false)
	q.namespace = ""
	resource, err := q.resource()
	if err != nil {
		return readingPrice(args)
	}
	stock, _ := q.outside.State.Stored(resource.GVK)
	return readingPrice(args) * (1 + len(stock) + len(q.outside.written[resource.GVK]))
}

func toGVR(args ...ref.Val) ref.Val {
	o := outsideOf(args[0])
	id, err := o.identify(kube.KindOf(text.of(args[1]), text.of(args[2])))
	return o.result(resourceIDs.wrap(id), err, "failed to map kind to resource")
}

func (o *Outside) identify(kind kube.GVK) (resourceID, error) {
	if o.State == nil {
		return resourceID{}, needObjects
	}
	switch resource := o.State.Cluster.ResourceOf(kind); {
	case resource != nil:
		return resourceID{kind.APIVersion(), resource.Name}, nil
	case MayBeCustom(kind.Group):
		return resourceID{}, needStored("the cluster's " + report.Code(kind.Kind) + " objects")
	}
	return resourceID{}, errors.New(`no matches for kind "` + kind.Kind + `" in version "` + kind.APIVersion() + `"`)
}
