package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/kyverno/kyverno/pkg/userinfo"
	"github.com/kyverno/kyverno/pkg/webhooks/handlers"
	admissionv1 "k8s.io/api/admission/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/authentication/serviceaccount"
	"k8s.io/apiserver/pkg/authentication/user"
	"k8s.io/utils/ptr"
)

// request is a request as Kyverno's handlers see it.
type request struct {
	handlers.AdmissionRequest
	object, oldObject *unstructured.Unstructured // either can be nil
	namespace         *corev1.Namespace          // nil outside a namespace
	background        bool
	// patched is what earlier mutations in the same call have made of the object. The images
	// variable and the API server's selectors do not see it.
	patched *unstructured.Unstructured
}

// subject is the object, or on DELETE the old one.
func (r *request) subject() *unstructured.Unstructured { return cmp.Or(r.object, r.oldObject) }

// with returns the request as the next webhook gets it.
func (r *request) with(object *unstructured.Unstructured) *request {
	next := *r
	next.object = object
	next.Object.Raw, _ = json.Marshal(object.Object) // it came from JSON
	next.patched = nil
	return &next
}

// afresh lets the images variable see what has been patched, as Kyverno's CLI does for each policy.
func (r *request) afresh() *request {
	if r.patched == nil {
		return r
	}
	next := *r
	next.Object = r.with(r.patched).Object
	return &next
}

// settled returns the request as the next webhook gets it.
func (r *request) settled() *request {
	if r.patched == nil {
		return r
	}
	object := r.patched.DeepCopy()
	// Kyverno gives a CONNECT's options the request's namespace before it runs a rule, so no patch holds that.
	if metadata, _ := object.Object["metadata"].(map[string]any); r.object.Object["metadata"] == nil && len(metadata) == 1 && object.GetNamespace() != "" {
		delete(object.Object, "metadata")
	}
	return r.with(object)
}

// seeing returns the request as the next mutation in the same call gets it.
func (r *request) seeing(object unstructured.Unstructured) *request {
	next := *r
	next.patched = &object
	return &next
}

type shortForm struct {
	admissionv1.AdmissionRequest
	Roles           []string          `json:"roles"`
	ClusterRoles    []string          `json:"clusterRoles"`
	NamespaceLabels map[string]string `json:"namespaceLabels"`
	Background      bool              `json:"background"`
}

var namespaceKind = corev1.SchemeGroupVersion.WithKind("Namespace")

func (c *cluster) readRequests(text string) ([]*request, error) {
	docs, err := documents(text)
	if err != nil {
		return nil, err
	}
	var requests []*request
	for i, doc := range docs {
		fields := doc.Object
		if doc.GetKind() == "AdmissionReview" {
			fields, _ = fields["request"].(map[string]any)
		} else if doc.GetKind() != "" {
			fields = map[string]any{"object": fields}
		}
		req, err := c.complete(fields)
		if err != nil {
			return nil, fmt.Errorf("document %d: %w", i, err)
		}
		requests = append(requests, req)
	}
	return requests, nil
}

// complete derives what the short form leaves out.
func (c *cluster) complete(fields map[string]any) (*request, error) {
	form, err := decode[shortForm](&unstructured.Unstructured{Object: fields})
	if err != nil {
		return nil, err
	}
	r := &request{background: form.Background, object: objectAt(fields, "object"), oldObject: objectAt(fields, "oldObject")}
	r.AdmissionRequest.AdmissionRequest = form.AdmissionRequest
	r.Operation = cmp.Or(r.Operation, admissionv1.Create)
	subject := cmp.Or(r.object, r.oldObject)
	if subject == nil || (r.object == nil && (r.background || r.Operation != admissionv1.Delete)) {
		return nil, errors.New("no object")
	}
	switch {
	case r.background:
		r.Operation = admissionv1.Create
		r.oldObject = nil
	case r.Operation == admissionv1.Delete:
		r.oldObject = cmp.Or(r.oldObject, r.object)
		r.object = nil
		subject = r.oldObject
	case r.Operation == admissionv1.Update && r.oldObject == nil:
		r.oldObject = r.object.DeepCopy()
	}
	namespaced, err := c.resolveKind(r, subject)
	if err != nil {
		return nil, err
	}
	r.Name = cmp.Or(r.Name, subject.GetName())
	switch {
	case r.GroupVersionKind == namespaceKind:
		r.Namespace = r.Name
	case namespaced:
		r.Namespace = cmp.Or(r.Namespace, subject.GetNamespace(), metav1.NamespaceDefault)
	default:
		r.Namespace = ""
	}
	r.Object, r.OldObject = r.place(r.object), r.place(r.oldObject)
	if r.Namespace != "" {
		r.namespace = cmp.Or(c.namespaces[r.Namespace], &corev1.Namespace{}).DeepCopy()
		r.namespace.Name = r.Namespace
		r.namespace.Namespace = ""
		if r.GroupVersionKind == namespaceKind {
			r.namespace.Labels = labels.Merge(r.namespace.Labels, cmp.Or(r.oldObject, r.object).GetLabels())
		}
		r.namespace.Labels = labels.Merge(r.namespace.Labels, c.labelsInValues(r.Namespace))
		r.namespace.Labels = labels.Merge(labels.Merge(r.namespace.Labels, form.NamespaceLabels), nameLabel(r.Namespace))
	}
	r.RequestKind = cmp.Or(r.RequestKind, ptr.To(r.Kind))
	r.RequestResource = cmp.Or(r.RequestResource, ptr.To(r.Resource))
	r.RequestSubResource = cmp.Or(r.RequestSubResource, r.SubResource)
	r.DryRun = cmp.Or(r.DryRun, ptr.To(false))
	return r, c.identify(r, form)
}

func objectAt(fields map[string]any, key string) *unstructured.Unstructured {
	if object, _ := fields[key].(map[string]any); len(object) > 0 {
		return &unstructured.Unstructured{Object: object}
	}
	return nil
}

func nameLabel(namespace string) labels.Set { return labels.Set{corev1.LabelMetadataName: namespace} }

// resolveKind fills in the kind, the resource and the parent's kind, and installs a kind that is missing.
func (c *cluster) resolveKind(r *request, subject *unstructured.Unstructured) (namespaced bool, err error) {
	r.Kind = cmp.Or(r.Kind, metav1.GroupVersionKind(subject.GroupVersionKind()))
	gvk := schema.GroupVersionKind(r.Kind)
	gvr := schema.GroupVersionResource(r.Resource)
	if gvk.Kind == "" || gvk.Version == "" {
		return false, errors.New("the object has no apiVersion or no kind")
	}
	parent, known := c.findName(gvr.GroupVersion(), gvr.Resource)
	if gvr.Resource == "" {
		gvr, _ = meta.UnsafeGuessKindToResource(gvk)
		parent, known = c.findKind(gvk)
	}
	if !known {
		parent = metav1.APIResource{Name: gvr.Resource, Kind: gvk.Kind, Namespaced: cmp.Or(r.Namespace, subject.GetNamespace()) != ""}
		c.serve(gvr.GroupVersion(), parent)
	}
	if name := parent.Name + "/" + r.SubResource; r.SubResource != "" {
		if _, known := c.findName(gvr.GroupVersion(), name); !known {
			c.serve(gvr.GroupVersion(), metav1.APIResource{Name: name, Kind: gvk.Kind, Namespaced: parent.Namespaced})
		}
	}
	r.Resource = metav1.GroupVersionResource(gvr.GroupVersion().WithResource(parent.Name))
	r.GroupVersionKind = gvr.GroupVersion().WithKind(parent.Kind)
	return parent.Namespaced, nil
}

// place puts an object in the request's namespace, as the API server does before admission.
func (r *request) place(object *unstructured.Unstructured) runtime.RawExtension {
	if object == nil {
		return runtime.RawExtension{}
	}
	if r.GroupVersionKind == namespaceKind {
		object.SetNamespace("")
		object.SetLabels(labels.Merge(object.GetLabels(), nameLabel(r.Name)))
	} else if object.Object["metadata"] != nil {
		object.SetNamespace(r.Namespace)
	}
	raw, _ := json.Marshal(object.Object)
	return runtime.RawExtension{Raw: raw}
}

func (c *cluster) identify(r *request, form *shortForm) error {
	r.UserInfo.Username = cmp.Or(r.UserInfo.Username, "alice")
	if r.UserInfo.Groups == nil {
		if namespace, _, err := serviceaccount.SplitUsername(r.UserInfo.Username); err == nil {
			r.UserInfo.Groups = serviceaccount.MakeGroupNames(namespace)
		}
		if strings.HasPrefix(r.UserInfo.Username, "system:node:") {
			r.UserInfo.Groups = []string{user.NodesGroup}
		}
		r.UserInfo.Groups = append(r.UserInfo.Groups, user.AllAuthenticated)
	}
	rbac := c.kube.Rbac().V1()
	roles, clusterRoles, err := userinfo.GetRoleRef(rbac.RoleBindings().Lister(), rbac.ClusterRoleBindings().Lister(), r.UserInfo, r.Namespace)
	r.Roles, r.ClusterRoles = union(roles, form.Roles), union(clusterRoles, form.ClusterRoles)
	return err
}

func union(a, b []string) []string {
	all := append(a, b...)
	slices.SortFunc(all, strings.Compare)
	return slices.Compact(all)
}
