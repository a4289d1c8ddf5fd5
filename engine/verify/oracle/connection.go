package main

import (
	"context"
	"errors"
	"time"

	"github.com/kyverno/kyverno/pkg/cel/libs"
	"github.com/kyverno/kyverno/pkg/clients/dclient"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/version"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/discovery/cached/memory"
	fakediscovery "k8s.io/client-go/discovery/fake"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes"
	fakekube "k8s.io/client-go/kubernetes/fake"
	"k8s.io/client-go/openapi"
	"k8s.io/client-go/openapi/openapitest"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/restmapper"
	clienttesting "k8s.io/client-go/testing"
)

// connection is Kyverno's real clients, in front of an API server that lists some resources.
type connection struct {
	client    dclient.Interface
	mapper    meta.RESTMapper
	libraries libs.Context
}

// connections are kept by the resources that a scenario adds, because discovery is slow.
var connections = map[string]*connection{}

func (c *cluster) connect() error {
	if connections[c.addedResources] == nil {
		made, err := newConnection(c.resources)
		if err != nil {
			return err
		}
		connections[c.addedResources] = made
	}
	c.connection = connections[c.addedResources]
	libs.LibraryContext = c.libraries
	c.serveObjects(c.stock, admissionController)
	return nil
}

func newConnection(resources []*metav1.APIResourceList) (*connection, error) {
	const noRateLimit = -1
	settings := &rest.Config{Host: "cluster.invalid", Transport: inProcess{}, QPS: noRateLimit}
	objects, errObjects := dynamic.NewForConfig(settings)
	raw, errRaw := discovery.NewDiscoveryClientForConfig(settings)
	if err := errors.Join(errObjects, errRaw); err != nil {
		return nil, err
	}
	kube := fakekube.NewSimpleClientset()
	kube.PrependReactor("create", "*", reviewAccess)
	server := apiServer{kube, discoveryWithoutSchemas{raw.RESTClient(), &fakediscovery.FakeDiscovery{
		Fake:               &clienttesting.Fake{Resources: resources},
		FakedServerVersion: &version.Info{Major: "1", Minor: "34", GitVersion: "v1.34.0"},
	}}}
	noPolling, cancel := context.WithCancel(context.Background())
	cancel()
	client, err := dclient.NewClient(noPolling, objects, server, time.Hour, false, nil)
	if err != nil {
		return nil, err
	}
	mapper := restmapper.NewDeferredDiscoveryRESTMapper(memory.NewMemCacheClient(server.discovery))
	libraries, err := libs.NewContextProvider(writer{client}, nil, nil, mapper, false)
	return &connection{client, mapper, offlineLibraries{libraries}}, err
}

type apiServer struct {
	kubernetes.Interface
	discovery discovery.DiscoveryInterface
}

func (s apiServer) Discovery() discovery.DiscoveryInterface { return s.discovery }

type discoveryWithoutSchemas struct {
	rest rest.Interface
	discovery.DiscoveryInterface
}

func (d discoveryWithoutSchemas) RESTClient() rest.Interface { return d.rest }

func (discoveryWithoutSchemas) OpenAPIV3() openapi.Client { return openapitest.NewFakeClient() }
