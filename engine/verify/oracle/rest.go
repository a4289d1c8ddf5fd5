package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/kyverno/kyverno/pkg/clients/dclient"
	authorizationv1 "k8s.io/api/authorization/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"
	apirequest "k8s.io/apiserver/pkg/endpoints/request"
)

// objectServer stands in for the API server's storage, for one evaluation.
type objectServer struct {
	cluster *cluster
	// controller is the one of Kyverno's that asks.
	controller string
	stock
	// written are the objects that were created or changed, in that order.
	written []objectKey
	// takenForAbsent are objects that a writer has asked for, of kinds that are not known, and has not created since.
	takenForAbsent sets.Set[objectKey]
}

// serving answers Kyverno's clients. They outlive a scenario, because they are slow to make.
var serving atomic.Pointer[objectServer]

func (c *cluster) serveObjects(held stock, controller string) *objectServer {
	server := &objectServer{cluster: c, controller: controller, stock: held, takenForAbsent: sets.New[objectKey]()}
	serving.Store(server)
	return server
}

// writer is the client of code that looks for an object before it creates it.
type writer struct{ dclient.Interface }

type isWriterKey struct{}

func (w writer) GetResource(ctx context.Context, apiVersion, kind, namespace, name string, subresources ...string) (*unstructured.Unstructured, error) {
	return w.Interface.GetResource(context.WithValue(ctx, isWriterKey{}, true), apiVersion, kind, namespace, name, subresources...)
}

// inProcess is the transport of Kyverno's clients. It opens no connection.
type inProcess struct{}

func (inProcess) RoundTrip(r *http.Request) (*http.Response, error) {
	code := http.StatusOK
	answer, err := serving.Load().answer(r)
	if refusal, isRefusal := errors.AsType[*apierrors.StatusError](err); isRefusal {
		status := refusal.Status()
		status.TypeMeta = metav1.TypeMeta{APIVersion: "v1", Kind: "Status"}
		code = int(status.Code)
		answer = status
	} else if err != nil {
		return nil, err
	}
	body, err := json.Marshal(answer)
	return &http.Response{StatusCode: code, Header: http.Header{"Content-Type": {"application/json"}}, Body: io.NopCloser(bytes.NewReader(body))}, err
}

var (
	paths        = apirequest.RequestInfoFactory{APIPrefixes: sets.NewString("api", "apis"), GrouplessAPIPrefixes: sets.NewString("api")}
	errNotServed = apierrors.NewGenericServerResponse(http.StatusNotFound, "", schema.GroupResource{}, "", "", 0, false)
)

// objectRequest is a request for one object or, with no name, for those of a kind.
type objectRequest struct {
	*http.Request
	objectKey
	resource schema.GroupResource
}

func (s *objectServer) answer(r *http.Request) (any, error) {
	info, err := paths.NewRequestInfo(r)
	if err != nil || !info.IsResourceRequest || r.URL.Query().Has("fieldSelector") || r.URL.Query().Has("limit") {
		return nil, needOutsideData("the answer to " + r.URL.RequestURI())
	}
	version := schema.GroupVersion{Group: info.APIGroup, Version: info.APIVersion}
	resource, isServed := s.cluster.findName(version, info.Resource)
	if info.Resource == "namespaces" && strings.Count(r.URL.Path, "/namespaces/") < 2 { // nothing serves a Namespace inside one
		info.Namespace = ""
	}
	switch {
	case !isServed && strings.Contains(info.APIGroup, "."):
		return nil, needOutsideData("the cluster's " + info.Resource)
	case resource.Namespaced && info.Namespace == "" && info.Verb == "create" && !s.cluster.isCustom(version.WithKind(resource.Kind)):
		return nil, apierrors.NewMethodNotSupported(version.WithResource(info.Resource).GroupResource(), info.Verb)
	case !isServed, !resource.Namespaced && info.Namespace != "", resource.Namespaced && info.Namespace == "" && info.Verb != "list":
		return nil, errNotServed
	case info.Subresource != "":
		return nil, needOutsideData("the subresource " + info.Subresource)
	case !slices.Contains(resource.Verbs, info.Verb):
		return nil, apierrors.NewMethodNotSupported(version.WithResource(info.Resource).GroupResource(), info.Verb)
	}
	o := objectRequest{r, objectKey{version.WithKind(resource.Kind), info.Namespace, info.Name}, version.WithResource(info.Resource).GroupResource()}
	asked := authorizationv1.ResourceAttributes{Verb: info.Verb, Group: info.APIGroup, Resource: info.Resource, Namespace: info.Namespace, Name: info.Name}
	if !s.cluster.permitsController(s.controller, asked) {
		return nil, apierrors.NewForbidden(o.resource, info.Name, errors.New("no role allows it"))
	}
	switch info.Verb {
	case "get":
		return s.get(o)
	case "list":
		return s.getAll(o)
	case "create", "update", "patch":
		return s.write(o)
	}
	return nil, needOutsideData("a " + info.Verb + " of " + info.Resource)
}

func (s *objectServer) get(r objectRequest) (any, error) {
	object, isKnown := s.objects[r.objectKey]
	switch {
	case object != nil:
		return object, nil
	case isKnown || s.isComplete[r.kind]:
	case r.Context().Value(isWriterKey{}) != nil:
		s.takenForAbsent.Insert(r.objectKey)
	default:
		return nil, needOutsideData("the cluster's " + r.resource.String())
	}
	return nil, apierrors.NewNotFound(r.resource, r.name)
}

func (s *objectServer) getAll(r objectRequest) (any, error) {
	selector, err := labels.Parse(r.URL.Query().Get("labelSelector"))
	if err != nil {
		return nil, apierrors.NewBadRequest(err.Error())
	}
	if !s.isComplete[r.kind] {
		return nil, needOutsideData("the cluster's " + r.resource.String())
	}
	items := []any{}
	for _, object := range s.list(r.kind, r.namespace, selector) {
		item := object.DeepCopy()
		if !s.cluster.isCustom(r.kind) { // only the items of a custom kind name it
			delete(item.Object, "apiVersion")
			delete(item.Object, "kind")
		}
		items = append(items, item.Object)
	}
	metadata := map[string]any{"resourceVersion": "1"}
	return map[string]any{"apiVersion": r.kind.GroupVersion().String(), "kind": r.kind.Kind + "List", "metadata": metadata, "items": items}, nil
}

// write validates no more than that the object fits its path.
func (s *objectServer) write(r objectRequest) (any, error) {
	object := &unstructured.Unstructured{}
	body, err := io.ReadAll(r.Body)
	if err == nil {
		err = object.UnmarshalJSON(body)
	}
	if err != nil {
		return nil, apierrors.NewBadRequest(err.Error())
	}
	if object.GetNamespace() == "" || r.namespace == "" {
		object.SetNamespace(r.namespace)
	}
	key := keyOf(object)
	s.takenForAbsent.Delete(key)
	before := s.objects[key]
	switch {
	case key.kind != r.kind || key.namespace != r.namespace || key.name == "":
		return nil, apierrors.NewBadRequest("the object does not fit the path")
	case r.Method == http.MethodPost && before != nil:
		return nil, apierrors.NewAlreadyExists(r.resource, key.name)
	case r.Method == http.MethodPut && before == nil:
		return nil, apierrors.NewNotFound(r.resource, key.name)
	case r.Method == http.MethodPatch && before != nil:
		return nil, needOutsideData("the owners of the fields that a server-side apply meets")
	}
	s.objects[key] = object
	s.written = append(s.written, key)
	return object, nil
}
