package library

import (
	"errors"
	"slices"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/report"
)

// What the files of Kyverno's CLI answer in place of a cluster or a network.
// Kyverno: fake_context.go and http_mock.go in pkg/cel/libs.

// isFaked is true if the CLI answers from its Context and its mocks alone.
func (o *Outside) isFaked() bool {
	return o.State != nil && o.State.AsCLI && !o.State.Cluster.HasClusterResources()
}

// mocked makes a function that needs something, unless the cluster text has the answer.
func mocked(need Need, lead string, ask func(*Outside, []ref.Val) (any, error)) binding {
	return func(args ...ref.Val) ref.Val {
		o := outsideOf(args[0])
		// With a fake cluster, the CLI gives CEL no mocks.
		if o.State == nil || o.State.AsCLI && !o.isFaked() {
			return needing(need)(args...)
		}
		value, err := ask(o, args[1:])
		if errors.Is(err, errNotMocked) {
			err = need
		}
		return o.result(types.DefaultTypeAdapter.NativeToValue(value), err, lead)
	}
}

var errNotMocked = errors.New("it is not mocked")

// asDecoded has a float for every number, as the CLI's mocks do.
func asDecoded(n *yamlnode.Node) any { return yamlnode.Floats(n).Value() }

func globalEntry(o *Outside, args []ref.Val) (any, error) {
	name := text.of(args[0])
	data := o.State.Cluster.GlobalEntry(name)
	switch {
	case data == nil && o.isFaked():
		return nil, nil
	case data == nil:
		return nil, errNotMocked
	case len(args) == 1 || text.of(args[1]) == "":
		return asDecoded(data), nil
	case data.Get(text.of(args[1])) == nil:
		return nil, errors.New("the mocked entry " + report.Code(name) + " has no projection " + report.Code(text.of(args[1])))
	}
	return asDecoded(data.Get(text.of(args[1]))), nil
}

func imageData(o *Outside, args []ref.Val) (any, error) {
	data := o.State.Cluster.ImageData(text.of(args[0]))
	switch {
	case data != nil:
		return asDecoded(data), nil
	case o.isFaked():
		return nil, errors.New("the test's Context has no data for the image " + report.Code(text.of(args[0])))
	}
	return nil, errNotMocked
}

// httpCall puts the mocked body under `body`, where a real answer has its fields at the top. So only the CLI gets it.
func httpCall(method string) func(*Outside, []ref.Val) (any, error) {
	return func(o *Outside, args []ref.Val) (any, error) {
		body, status := o.State.Cluster.Response(method, text.of(args[0]))
		if body == nil || !o.isFaked() {
			return nil, errNotMocked
		}
		return map[string]any{"body": asDecoded(body), "statusCode": status}, nil
	}
}

// inContext returns the fake's objects of the query's resource, in all namespaces.
func (q query) inContext() []*yamlnode.Node {
	c, version := q.outside.State.Cluster, kube.KindOf(q.apiVersion, "")
	resource := c.ResourceAt(version.Group, version.Version, q.plural)
	if resource == nil {
		return nil
	}
	objects := c.OnShelf(cluster.InContext, resource.GVK)
	if q.outside.SeesTargets {
		return slices.Concat(c.OnShelf(cluster.InFiles, resource.GVK), objects)
	}
	return objects
}

func (q query) getFaked(name string) any {
	for _, object := range q.inContext() {
		if cluster.KeyOf(object) == q.namespace+"/"+name {
			return object.Value()
		}
	}
	return nil
}

// listFaked takes no notice of labels, and finds only objects without a namespace if it is given none.
func (q query) listFaked() (any, error) {
	objects := q.inContext()
	if len(objects) == 0 {
		return nil, errors.New("the test's Context has no " + report.Code(q.plural))
	}
	items := []any{}
	for _, object := range objects {
		if object.Get("metadata", "namespace").Str() == q.namespace {
			items = append(items, object.Value())
		}
	}
	return map[string]any{"items": items}, nil
}
