package main

import (
	"cmp"
	"maps"
	"slices"

	"github.com/kyverno/kyverno/pkg/config"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// objectKey tells an object from all others.
type objectKey struct {
	kind            schema.GroupVersionKind
	namespace, name string
}

func keyOf(object *unstructured.Unstructured) objectKey {
	return objectKey{object.GroupVersionKind(), object.GetNamespace(), object.GetName()}
}

// stock is what a cluster is known to hold. A nil object is one that is known to be gone.
type stock struct {
	objects map[objectKey]*unstructured.Unstructured
	// isComplete is true of the kinds of which the cluster has no other object.
	isComplete map[schema.GroupVersionKind]bool
}

// stockUp holds the cluster text's objects, and installs a kind that only they bring.
func (c *cluster) stockUp() {
	c.stock = stock{map[objectKey]*unstructured.Unstructured{}, map[schema.GroupVersionKind]bool{}}
	for _, doc := range c.documents {
		kind := doc.GroupVersionKind()
		if kind.Version == "" || kind.Kind == "" || doc.GetName() == "" || kind.Group == "cli.kyverno.io" {
			continue
		}
		resource, isServed := c.findKind(kind)
		if !isServed {
			plural, _ := meta.UnsafeGuessKindToResource(kind)
			resource = metav1.APIResource{Name: plural.Resource, Kind: kind.Kind, Namespaced: doc.GetNamespace() != ""}
			c.serve(kind.GroupVersion(), resource)
		}
		object := doc.DeepCopy()
		if resource.Namespaced {
			inNamespace(object)
		} else {
			object.SetNamespace("")
		}
		if kind == namespaceKind {
			object.SetLabels(labels.Merge(object.GetLabels(), nameLabel(object.GetName())))
		}
		c.stock.objects[keyOf(object)] = object
		c.stock.isComplete[kind] = c.stock.isComplete[kind] || !isKyvernosSettings(object)
	}
}

func isKyvernosSettings(doc *unstructured.Unstructured) bool {
	return doc.GetKind() == "ConfigMap" && doc.GetName() == config.KyvernoConfigMapName() && doc.GetNamespace() == config.KyvernoNamespace()
}

// seenBy adds what a request shows of the cluster: its namespace, and its object before or after it is through.
func (s stock) seenBy(req *request, isThrough bool) stock {
	s.objects = maps.Clone(s.objects)
	if req.namespace != nil && req.GroupVersionKind != namespaceKind {
		key := objectKey{kind: namespaceKind, name: req.Namespace}
		if written := s.objects[key]; written != nil {
			s.objects[key] = written.DeepCopy()
			s.objects[key].SetLabels(req.namespace.Labels)
		}
	}
	key := keyOf(req.subject())
	switch {
	case key.name == "" || key.kind != req.GroupVersionKind:
	case isThrough || req.background:
		s.objects[key] = req.object
	case s.objects[key] == nil && s.isComplete[key.kind]:
		s.objects[key] = req.oldObject
	}
	return s
}

// list has the API server's order. With no namespace it takes all.
func (s stock) list(kind schema.GroupVersionKind, namespace string, selector labels.Selector) []*unstructured.Unstructured {
	var found []*unstructured.Unstructured
	for key, object := range s.objects {
		if object != nil && key.kind == kind && (namespace == "" || key.namespace == namespace) && selector.Matches(labels.Set(object.GetLabels())) {
			found = append(found, object)
		}
	}
	slices.SortFunc(found, func(a, b *unstructured.Unstructured) int {
		return cmp.Compare(a.GetNamespace()+"/"+a.GetName(), b.GetNamespace()+"/"+b.GetName())
	})
	return found
}
