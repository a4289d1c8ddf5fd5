package main

import (
	"maps"

	policiesv1beta1 "github.com/kyverno/api/api/policies.kyverno.io/v1beta1"
	cliv1alpha1 "github.com/kyverno/kyverno/cmd/cli/kubectl-kyverno/apis/v1alpha1"
	"github.com/kyverno/kyverno/pkg/config"
	"github.com/kyverno/kyverno/pkg/policycache"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apiserver/pkg/admission/plugin/policy/validating"
	"k8s.io/client-go/informers"
	fakekube "k8s.io/client-go/kubernetes/fake"
	"k8s.io/client-go/tools/cache"
)

// cluster is one scenario's cluster. Its informers are never started: their stores are filled by hand.
type cluster struct {
	*installation
	*connection
	documents   []*unstructured.Unstructured
	definitions []apiextensionsv1.CustomResourceDefinitionSpec
	resources   []*metav1.APIResourceList
	// addedResources tells the resources from another scenario's.
	addedResources string
	stock          stock
	// isLive is set if the API server has its part, and with it the roles.
	isLive bool
	roles  []*rbacObject

	config     config.Configuration
	kube       informers.SharedInformerFactory
	namespaces map[string]*corev1.Namespace
	values     []*cliv1alpha1.Values

	policies      []*policy
	bindings      []*validating.PolicyBinding
	exceptions    exceptionList
	celExceptions []*policiesv1beta1.PolicyException
	notes         []string
	cache         policycache.Cache
	webhooks      []hook
}

func newCluster(base *defaults, text string, isLive bool) (*cluster, error) {
	docs, err := documents(text)
	if err != nil {
		return nil, err
	}
	c := &cluster{
		resources:  base.resources,
		isLive:     isLive,
		documents:  docs,
		config:     config.NewDefaultConfiguration(false),
		kube:       informers.NewSharedInformerFactory(&fakekube.Clientset{}, 0),
		namespaces: map[string]*corev1.Namespace{},
		cache:      policycache.NewCache(),
	}
	values := map[string]any{}
	for _, doc := range docs {
		if doc.GetKind() == "" {
			mergeValues(values, doc.Object)
		}
	}
	c.installation, err = installationOf(values)
	if err != nil {
		return nil, err
	}
	c.runAs(admissionController)
	settings := maps.Clone(c.settings)
	for _, doc := range docs {
		if err := c.add(doc, settings); err != nil {
			return nil, err
		}
	}
	c.config.Load(&corev1.ConfigMap{Data: settings})
	if isLive {
		c.roles, err = c.chartRoles()
		c.roles = append(rbacObjects(docs), c.roles...)
	}
	return c, err
}

func (c *cluster) add(doc *unstructured.Unstructured, settings map[string]string) error {
	switch doc.GetKind() {
	case "Namespace":
		namespace, err := decode[corev1.Namespace](doc)
		c.namespaces[doc.GetName()] = namespace
		return err
	case "ConfigMap":
		if isKyvernosSettings(doc) {
			data, _, err := unstructured.NestedStringMap(doc.Object, "data")
			maps.Copy(settings, data)
			return err
		}
		return store[corev1.ConfigMap](c.kube.Core().V1().ConfigMaps().Informer(), inNamespace(doc))
	case "RoleBinding":
		return store[rbacv1.RoleBinding](c.kube.Rbac().V1().RoleBindings().Informer(), inNamespace(doc))
	case "ClusterRoleBinding":
		return store[rbacv1.ClusterRoleBinding](c.kube.Rbac().V1().ClusterRoleBindings().Informer(), doc)
	case "CustomResourceDefinition":
		crd, err := decode[apiextensionsv1.CustomResourceDefinition](doc)
		if err == nil {
			c.define(crd.Spec)
		}
		return err
	case "Values":
		values, err := decode[cliv1alpha1.Values](doc)
		c.values = append(c.values, values)
		return err
	}
	return nil
}

// labelsInValues are those that `namespaceSelector` gives a namespace.
func (c *cluster) labelsInValues(namespace string) map[string]string {
	given := map[string]string{}
	for _, values := range c.values {
		for _, selector := range values.NamespaceSelectors {
			if selector.Name == namespace {
				maps.Copy(given, selector.Labels)
			}
		}
	}
	return given
}

func store[T any](informer cache.SharedIndexInformer, doc *unstructured.Unstructured) error {
	object, err := decode[T](doc)
	if err != nil {
		return err
	}
	return informer.GetStore().Add(object)
}

func inNamespace(doc *unstructured.Unstructured) *unstructured.Unstructured {
	if doc.GetNamespace() == "" {
		doc.SetNamespace(metav1.NamespaceDefault)
	}
	return doc
}

// focus makes the request's namespace, with the request's extra labels, the one in the store.
func (c *cluster) focus(req *request) {
	controller := admissionController
	if req.background {
		controller = reportsController
	}
	c.runAs(controller)
	if req.namespace != nil {
		_ = c.kube.Core().V1().Namespaces().Informer().GetStore().Update(req.namespace)
	}
	c.serveObjects(c.stock.seenBy(req, false), controller)
}
