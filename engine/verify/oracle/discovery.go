package main

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/kyverno/kyverno/pkg/clients/dclient"
	authorizationv1 "k8s.io/api/authorization/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/version"
	"k8s.io/client-go/discovery"
	fakediscovery "k8s.io/client-go/discovery/fake"
	fakedynamic "k8s.io/client-go/dynamic/fake"
	"k8s.io/client-go/kubernetes"
	fakekube "k8s.io/client-go/kubernetes/fake"
	"k8s.io/client-go/openapi"
	"k8s.io/client-go/openapi/openapitest"
	clienttesting "k8s.io/client-go/testing"
)

func (c *cluster) define(crd apiextensionsv1.CustomResourceDefinitionSpec) {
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
	c.client = nil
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

func (c *cluster) connect() (err error) {
	if c.client == nil {
		c.client, err = newClient(c.resources)
	}
	return err
}

// newClient puts Kyverno's real discovery client in front of an API server that lists the given
// resources and grants every permission.
func newClient(resources []*metav1.APIResourceList) (dclient.Interface, error) {
	kube := fakekube.NewSimpleClientset()
	kube.PrependReactor("create", "*", func(action clienttesting.Action) (bool, runtime.Object, error) {
		_ = needOutsideData("an authorization check") // counts only while a rule is evaluated
		allowed := authorizationv1.SubjectAccessReviewStatus{Allowed: true}
		if action.GetResource().Resource == "selfsubjectaccessreviews" {
			return true, &authorizationv1.SelfSubjectAccessReview{Status: allowed}, nil
		}
		return true, &authorizationv1.SubjectAccessReview{Status: allowed}, nil
	})
	server := apiServer{kube, discoveryWithoutSchemas{&fakediscovery.FakeDiscovery{
		Fake:               &clienttesting.Fake{Resources: resources},
		FakedServerVersion: &version.Info{Major: "1", Minor: "34", GitVersion: "v1.34.0"},
	}}}
	noPolling, cancel := context.WithCancel(context.Background())
	cancel()
	return dclient.NewClient(noPolling, fakedynamic.NewSimpleDynamicClient(runtime.NewScheme()), server, time.Hour, false, nil)
}

type apiServer struct {
	kubernetes.Interface
	discovery discovery.DiscoveryInterface
}

func (s apiServer) Discovery() discovery.DiscoveryInterface { return s.discovery }

type discoveryWithoutSchemas struct{ discovery.DiscoveryInterface }

func (discoveryWithoutSchemas) OpenAPIV3() openapi.Client { return openapitest.NewFakeClient() }
