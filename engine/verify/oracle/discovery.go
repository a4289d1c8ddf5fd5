package main

import (
	"fmt"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

func (c *cluster) define(crd apiextensionsv1.CustomResourceDefinitionSpec) {
	c.definitions = append(c.definitions, crd)
	for _, v := range crd.Versions {
		gv := schema.GroupVersion{Group: crd.Group, Version: v.Name}
		serve := func(suffix, kind string) {
			c.serve(gv, metav1.APIResource{Name: crd.Names.Plural + suffix, Kind: kind, Namespaced: crd.Scope != apiextensionsv1.ClusterScoped})
		}
		serve("", crd.Names.Kind)
		if v.Subresources != nil && v.Subresources.Status != nil {
			serve("/status", crd.Names.Kind)
		}
		if v.Subresources != nil && v.Subresources.Scale != nil {
			serve("/scale", "Scale")
		}
	}
}

// serve adds a resource to this scenario's discovery data, leaving the defaults as they are.
func (c *cluster) serve(gv schema.GroupVersion, resource metav1.APIResource) {
	resource.Verbs = metav1.Verbs{"create", "delete", "get", "list", "patch", "update", "watch"}
	c.addedResources += fmt.Sprintln(gv, resource.Name, resource.Kind, resource.Namespaced)
	c.resources = slices.Clone(c.resources)
	i := slices.IndexFunc(c.resources, func(l *metav1.APIResourceList) bool { return l.GroupVersion == gv.String() })
	if i < 0 {
		i = len(c.resources)
		c.resources = append(c.resources, &metav1.APIResourceList{GroupVersion: gv.String()})
	}
	c.resources[i] = c.resources[i].DeepCopy()
	c.resources[i].APIResources = append(c.resources[i].APIResources, resource)
}

func (c *cluster) find(gv schema.GroupVersion, wanted func(metav1.APIResource) bool) (metav1.APIResource, bool) {
	for _, list := range c.resources {
		if list.GroupVersion == gv.String() {
			if i := slices.IndexFunc(list.APIResources, wanted); i >= 0 {
				return list.APIResources[i], true
			}
		}
	}
	return metav1.APIResource{}, false
}

func (c *cluster) findName(gv schema.GroupVersion, name string) (metav1.APIResource, bool) {
	return c.find(gv, func(r metav1.APIResource) bool { return r.Name == name })
}

func (c *cluster) findKind(gvk schema.GroupVersionKind) (metav1.APIResource, bool) {
	return c.find(gvk.GroupVersion(), func(r metav1.APIResource) bool {
		return r.Kind == gvk.Kind && !strings.Contains(r.Name, "/")
	})
}
