package main

import (
	"errors"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/tools/cache"
)

func (c *cluster) paramsOf(kind schema.GroupVersionKind) (informers.GenericInformer, meta.RESTScope, error) {
	resource, isServed := c.findKind(kind)
	switch {
	case !isServed && !strings.Contains(kind.Group, "."):
		return nil, nil, errors.New("paramKind is not served")
	case isServed && !resource.Namespaced:
		return params{kind: kind}, meta.RESTScopeRoot, nil
	}
	return params{kind: kind}, meta.RESTScopeNamespace, nil
}

// params is the informer and the lister of one kind. It lists in a steady order, where the API server's is arbitrary.
type params struct {
	kind      schema.GroupVersionKind
	namespace string
}

type syncedInformer struct{ cache.SharedIndexInformer }

func (syncedInformer) HasSynced() bool { return true }

func (params) Informer() cache.SharedIndexInformer { return syncedInformer{} }

func (p params) Lister() cache.GenericLister { return p }

func (p params) ByNamespace(namespace string) cache.GenericNamespaceLister {
	return params{p.kind, namespace}
}

func (p params) Get(name string) (runtime.Object, error) {
	held := serving.Load()
	if object := held.objects[objectKey{p.kind, p.namespace, name}]; object != nil {
		return object, nil
	}
	if !held.isComplete[p.kind] {
		return nil, needOutsideData("the parameters")
	}
	return nil, apierrors.NewNotFound(schema.GroupResource{}, name)
}

func (p params) List(selector labels.Selector) (found []runtime.Object, _ error) {
	held := serving.Load()
	if !held.isComplete[p.kind] {
		return nil, needOutsideData("the parameters")
	}
	for _, object := range held.list(p.kind, p.namespace, selector) {
		found = append(found, object)
	}
	return found, nil
}
