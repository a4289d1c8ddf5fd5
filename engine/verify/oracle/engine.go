package main

import (
	"context"
	"slices"
	"strings"

	"github.com/go-logr/logr"
	"github.com/kyverno/kyverno/api/kyverno"
	kyvernov1 "github.com/kyverno/kyverno/api/kyverno/v1"
	"github.com/kyverno/kyverno/pkg/config"
	reportutils "github.com/kyverno/kyverno/pkg/controllers/report/utils"
	"github.com/kyverno/kyverno/pkg/engine"
	"github.com/kyverno/kyverno/pkg/engine/adapters"
	engineapi "github.com/kyverno/kyverno/pkg/engine/api"
	"github.com/kyverno/kyverno/pkg/engine/jmespath"
	engineutils "github.com/kyverno/kyverno/pkg/engine/utils"
	"github.com/kyverno/kyverno/pkg/exceptions"
	namespaceutils "github.com/kyverno/kyverno/pkg/utils/engine"
	reporting "github.com/kyverno/kyverno/pkg/utils/report"
	webhookutils "github.com/kyverno/kyverno/pkg/webhooks/utils"
	admissionv1 "k8s.io/api/admission/v1"
	registrationv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	corev1listers "k8s.io/client-go/listers/core/v1"
	"k8s.io/utils/ptr"
)

func init() { reporting.NewReportingConfig(nil, "validate") }

func runsInBackgroundController(rule kyvernov1.Rule) bool {
	return rule.HasGenerate() || rule.HasMutateExisting()
}

func runsInMutatingWebhook(rule kyvernov1.Rule) bool {
	return rule.HasMutateStandard() || rule.HasVerifyImages()
}

func emptyValidation() *kyvernov1.Validation {
	return &kyvernov1.Validation{FailureAction: ptr.To(kyvernov1.Audit), Deny: &kyvernov1.Deny{}}
}

// withoutBody swaps a rule's body for one that goes through the same handler and does nothing.
// Generate and mutate-existing rules keep theirs: admission never runs them.
func withoutBody(original kyvernov1.Rule, req *request) kyvernov1.Rule {
	rule := *original.DeepCopy()
	rule.ReportProperties = nil
	switch {
	case runsInBackgroundController(original):
	case runsInMutatingWebhook(original) && !req.background:
		// Not an empty patch: before a patch, Kyverno resolves every variable of the rule, needed or not.
		rule.VerifyImages = nil
		rule.Mutation = &kyvernov1.Mutation{ForEachMutation: []kyvernov1.ForEachMutation{{List: "`[]`"}}}
	case original.HasValidatePodSecurity():
		rule.Validation = &kyvernov1.Validation{FailureAction: ptr.To(kyvernov1.Audit), PodSecurity: &kyvernov1.PodSecurity{Level: "privileged", Version: "latest"}}
	case original.HasValidateCEL():
		rule.Validation = &kyvernov1.Validation{CEL: &kyvernov1.CEL{Expressions: []registrationv1.Validation{{Expression: "true"}}}}
		if mentions(rule.CELPreconditions, "variables") {
			rule.Validation.CEL.Variables = original.Validation.CEL.Variables
		}
	default:
		rule.VerifyImages = nil
		rule.Validation = emptyValidation()
	}
	return rule
}

func mentions(conditions []registrationv1.MatchCondition, word string) bool {
	return slices.ContainsFunc(conditions, func(c registrationv1.MatchCondition) bool { return strings.Contains(c.Expression, word) })
}

// holding makes a policy with p's identity that holds exactly the given rules.
func holding(p kyvernov1.PolicyInterface, rules ...kyvernov1.Rule) kyvernov1.PolicyInterface {
	meta := metav1.ObjectMeta{
		Name:        p.GetName(),
		Namespace:   p.GetNamespace(),
		Annotations: map[string]string{kyverno.AnnotationAutogenControllers: "none"},
	}
	if p.IsNamespaced() {
		return &kyvernov1.Policy{ObjectMeta: meta, Spec: kyvernov1.Spec{Rules: rules}}
	}
	return &kyvernov1.ClusterPolicy{ObjectMeta: meta, Spec: kyvernov1.Spec{Rules: rules}}
}

// withoutFilters is the configuration with nothing filtered out.
type withoutFilters struct{ config.Configuration }

func (withoutFilters) IsExcluded(string, []string, []string, []string) bool          { return false }
func (withoutFilters) ToFilter(schema.GroupVersionKind, string, string, string) bool { return false }

type clientWithNamespaces struct {
	engineapi.Client
	namespaces corev1listers.NamespaceLister
}

func (c clientWithNamespaces) GetNamespace(_ context.Context, name string, _ metav1.GetOptions) (*corev1.Namespace, error) {
	return c.namespaces.Get(name)
}

func (c *cluster) newEngine(req *request, cfg config.Configuration, covering exceptionList) engineapi.Engine {
	client := clientWithNamespaces{adapters.Client(c.client), c.kube.Core().V1().Namespaces().Lister()}
	return engine.NewEngine(cfg, jmespath.New(cfg), client, noRegistry{}, nil, c.contextLoaders(req), exceptions.New(covering), nil)
}

// runEngine is respond, for the responses of the rules alone.
func (c *cluster) runEngine(p kyvernov1.PolicyInterface, req *request, cfg config.Configuration, covering exceptionList) ([]engineapi.RuleResponse, error) {
	response, err := c.respond(p, req, cfg, covering)
	return response.PolicyResponse.Rules, err
}

// respond gives Kyverno's engine a policy whose rules are all of one type, through the entry
// point for that type.
func (c *cluster) respond(p kyvernov1.PolicyInterface, req *request, cfg config.Configuration, covering exceptionList) (engineapi.EngineResponse, error) {
	ctx := context.Background()
	e := c.newEngine(req, cfg, covering)
	if req.background {
		return c.scan(e, p, req, cfg)
	}
	input, err := c.policyContext(p, req, cfg)
	if err != nil {
		return engineapi.EngineResponse{}, err
	}
	rule := p.GetSpec().Rules[0]
	if rule.ImageExtractors != nil {
		if _, _, err := engineutils.ExtractMatchingImages(input.NewResource(), input.JSONContext(), rule, cfg); err != nil {
			return engineapi.EngineResponse{}, err
		}
	}
	switch {
	case runsInBackgroundController(rule):
		if req.Operation == admissionv1.Delete {
			input = input.WithNewResource(input.OldResource())
		}
		return e.ApplyBackgroundChecks(ctx, input), nil
	case rule.HasMutate():
		return e.Mutate(ctx, input), nil
	case rule.HasVerifyImages():
		return verifyImages(ctx, e, input)
	}
	return e.Validate(ctx, input), nil
}

// verifyImages picks one of the two webhooks' responses. The validating one has a say where the mutating
// one records nothing, and where it fails an image that the mutating one has skipped.
func verifyImages(ctx context.Context, e engineapi.Engine, input *engine.PolicyContext) (engineapi.EngineResponse, error) {
	mutating, verified := e.VerifyAndPatchImages(ctx, input)
	if mutating.IsEmpty() {
		return e.Validate(ctx, input), nil
	}
	if verified.IsEmpty() || !mutating.IsSuccessful() {
		return mutating, nil
	}
	object, err := annotated(input.NewResource(), verified)
	if err != nil {
		return mutating, err
	}
	if validating := e.Validate(ctx, input.WithNewResource(object)); validating.IsFailed() {
		return validating, nil
	}
	return mutating, nil
}

// annotated adds the notes by which the mutating webhook tells the validating one what it has verified.
func annotated(object unstructured.Unstructured, verified engineapi.ImageVerificationMetadata) (noted unstructured.Unstructured, err error) {
	operations, err := verified.Patches(object.GetAnnotations() != nil, logr.Discard())
	if err != nil {
		return noted, err
	}
	patches := make([][]byte, len(operations))
	for i := range operations {
		patches[i] = []byte(operations[i].Json())
	}
	text, err := object.MarshalJSON()
	if err != nil {
		return noted, err
	}
	if text, err = engineutils.ApplyPatches(text, patches); err != nil {
		return noted, err
	}
	err = noted.UnmarshalJSON(text)
	return noted, err
}

func (c *cluster) scan(e engineapi.Engine, p kyvernov1.PolicyInterface, req *request, cfg config.Configuration) (engineapi.EngineResponse, error) {
	namespace := req.namespace
	if req.GroupVersionKind == namespaceKind {
		namespace = nil
	}
	scanner := reportutils.NewScanner(logr.Discard(), e, cfg, jmespath.New(cfg), c.client, nil, nil, nil, nil)
	resource := schema.GroupVersionResource(req.Resource)
	for _, scan := range scanner.ScanResource(context.Background(), *req.object.DeepCopy(), resource, "", namespace, nil, nil, nil, engineapi.NewKyvernoPolicy(p)) {
		if scan.Error != nil {
			return engineapi.EngineResponse{}, scan.Error
		}
		return *scan.EngineResponse, nil
	}
	return engineapi.EngineResponse{}, nil
}

func (c *cluster) policyContext(p kyvernov1.PolicyInterface, req *request, cfg config.Configuration) (*engine.PolicyContext, error) {
	input, err := webhookutils.NewPolicyContextBuilder(cfg, jmespath.New(cfg)).Build(req.AdmissionRequest.AdmissionRequest, req.Roles, req.ClusterRoles, req.GroupVersionKind)
	if err != nil {
		return nil, err
	}
	namespaces := c.kube.Core().V1().Namespaces().Lister()
	labels, err := namespaceutils.GetNamespaceSelectorsFromNamespaceLister(req.Kind.Kind, req.Namespace, namespaces, []kyvernov1.PolicyInterface{p}, logr.Discard())
	if err != nil {
		return nil, err
	}
	input = input.WithPolicy(p).WithNamespaceLabels(labels)
	if req.patched == nil {
		return input, nil
	}
	patched := req.patched.DeepCopy()
	return input.WithNewResource(*patched), input.JSONContext().AddResource(patched.Object)
}
