package main

import (
	_ "embed"
	"maps"
	"slices"
	"strings"

	"github.com/kyverno/kyverno/pkg/config"
	authorizationv1 "k8s.io/api/authorization/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apiserver/pkg/authentication/serviceaccount"
	clienttesting "k8s.io/client-go/testing"
)

//go:embed data/view-role.yaml
var viewRole string

// rbacObject is a role or a binding, of either scope.
type rbacObject struct {
	rbacv1.ClusterRole
	Subjects []rbacv1.Subject `json:"subjects"`
	RoleRef  rbacv1.RoleRef   `json:"roleRef"`
}

func rbacObjects(docs []*unstructured.Unstructured) (objects []*rbacObject) {
	for _, doc := range docs {
		if object, err := decode[rbacObject](doc); err == nil && doc.GroupVersionKind().Group == rbacv1.GroupName {
			objects = append(objects, object)
		}
	}
	return objects
}

// chartRoles renders the roles and bindings that some values give Kyverno's controllers.
func chartRoles(values map[string]any) ([]*rbacObject, error) {
	texts, err := renderChart(values, roleTemplates)
	if err != nil {
		return nil, err
	}
	docs, err := documents(strings.Join(append(slices.Collect(maps.Values(texts)), viewRole), "\n---\n"))
	return rbacObjects(docs), err
}

// reviewAccess answers Kyverno's checks of a policy at its installation.
func reviewAccess(action clienttesting.Action) (bool, runtime.Object, error) {
	_ = needOutsideData("an authorization check") // counts only while a rule is evaluated
	review, isOfAnother := action.(clienttesting.CreateAction).GetObject().(*authorizationv1.SubjectAccessReview)
	if !isOfAnother {
		return true, &authorizationv1.SelfSubjectAccessReview{Status: authorizationv1.SubjectAccessReviewStatus{Allowed: true}}, nil
	}
	if review.Spec.User == config.KyvernoUserName(config.KyvernoServiceAccountName()) { // the chart sets that name in the environment
		review.Spec.User = config.KyvernoUserName("kyverno-admission-controller")
	}
	review.Status.Allowed = serving.Load().cluster.permits(review.Spec.User, review.Spec.Groups, *review.Spec.ResourceAttributes)
	return true, review, nil
}

func (c *cluster) permitsController(controller string, asked authorizationv1.ResourceAttributes) bool {
	groups := append(serviceaccount.MakeGroupNames(config.KyvernoNamespace()), "system:authenticated")
	return c.permits(config.KyvernoUserName("kyverno-"+controller+"-controller"), groups, asked)
}

// permits is RBAC, whose own code is in k8s.io/kubernetes. As written, every permission is granted.
func (c *cluster) permits(user string, groups []string, asked authorizationv1.ResourceAttributes) bool {
	isAsker := func(s rbacv1.Subject) bool {
		return s.Kind == rbacv1.ServiceAccountKind && serviceaccount.MakeUsername(s.Namespace, s.Name) == user ||
			s.Kind == rbacv1.UserKind && s.Name == user || s.Kind == rbacv1.GroupKind && slices.Contains(groups, s.Name)
	}
	return !c.isLive || slices.ContainsFunc(c.roles, func(binding *rbacObject) bool {
		if !slices.ContainsFunc(binding.Subjects, isAsker) || binding.Kind == "RoleBinding" && binding.Namespace != asked.Namespace {
			return false
		}
		return binding.RoleRef.Name == "cluster-admin" || slices.ContainsFunc(c.roles, func(role *rbacObject) bool {
			isBound := role.Kind == binding.RoleRef.Kind && role.Name == binding.RoleRef.Name && (role.Kind == "ClusterRole" || role.Namespace == binding.Namespace)
			return isBound && c.grants(role, asked)
		})
	})
}

func (c *cluster) grants(role *rbacObject, asked authorizationv1.ResourceAttributes) bool {
	if role.AggregationRule == nil {
		return slices.ContainsFunc(role.Rules, func(rule rbacv1.PolicyRule) bool { return allows(rule, asked) })
	}
	return slices.ContainsFunc(role.AggregationRule.ClusterRoleSelectors, func(written metav1.LabelSelector) bool {
		selector, err := metav1.LabelSelectorAsSelector(&written)
		return err == nil && slices.ContainsFunc(c.roles, func(part *rbacObject) bool {
			return part.Kind == "ClusterRole" && part.AggregationRule == nil && selector.Matches(labels.Set(part.Labels)) && c.grants(part, asked)
		})
	})
}

func allows(rule rbacv1.PolicyRule, asked authorizationv1.ResourceAttributes) bool {
	covers := func(list []string, item string) bool {
		return slices.Contains(list, item) || slices.Contains(list, "*")
	}
	resource := strings.TrimSuffix(asked.Resource+"/"+asked.Subresource, "/")
	return covers(rule.Verbs, asked.Verb) && covers(rule.APIGroups, asked.Group) &&
		(covers(rule.Resources, resource) || slices.Contains(rule.Resources, "*/"+asked.Subresource)) &&
		(len(rule.ResourceNames) == 0 || slices.Contains(rule.ResourceNames, asked.Name))
}
