package main

import (
	"cmp"
	"errors"
	"slices"

	registrationv1 "k8s.io/api/admissionregistration/v1"
	metavalidation "k8s.io/apimachinery/pkg/api/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/sets"
	plugincel "k8s.io/apiserver/pkg/admission/plugin/cel"
	"k8s.io/apiserver/pkg/admission/plugin/policy/validating"
	"k8s.io/apiserver/pkg/admission/plugin/webhook/matchconditions"
	"k8s.io/apiserver/pkg/cel/environment"
)

// The API server's validation and defaults for these kinds are in k8s.io/kubernetes, which does not build
// with Kyverno's libraries. So the oracle knows only the commonest refusals, and the recorder the rest.

const (
	nativeKind  = "ValidatingAdmissionPolicy"
	bindingKind = "ValidatingAdmissionPolicyBinding"
)

func (c *cluster) installNative(doc *unstructured.Unstructured) {
	p := &policy{key: doc.GetName(), writtenRules: []string{""}}
	c.policies = append(c.policies, p)
	var written validating.Policy
	err := runtime.DefaultUnstructuredConverter.FromUnstructuredWithValidation(doc.Object, &written, true)
	if err == nil {
		p.native, err = acceptNative(&written)
	}
	c.noteRefusal(doc, err)
}

func (c *cluster) installBinding(doc *unstructured.Unstructured) {
	binding := &validating.PolicyBinding{}
	err := runtime.DefaultUnstructuredConverter.FromUnstructuredWithValidation(doc.Object, binding, true)
	if err = cmp.Or(err, acceptBinding(binding)); err == nil {
		c.bindings = append(c.bindings, binding)
	}
	c.noteRefusal(doc, err)
}

func (c *cluster) noteRefusal(doc *unstructured.Unstructured, err error) {
	if err != nil {
		c.notes = append(c.notes, doc.GetKind()+" "+doc.GetName()+" refused: "+err.Error())
	}
}

func acceptNative(p *validating.Policy) (*nativePolicy, error) {
	spec := &p.Spec
	spec.FailurePolicy = cmp.Or(spec.FailurePolicy, new(registrationv1.Fail))
	err := errors.Join(
		refuseIf(metavalidation.NameIsDNSSubdomain(p.Name, false) != nil, "the name is invalid"),
		refuseIf(*spec.FailurePolicy != registrationv1.Fail && *spec.FailurePolicy != registrationv1.Ignore, "failurePolicy is invalid"),
		refuseIf(spec.MatchConstraints == nil || len(spec.MatchConstraints.ResourceRules) == 0, "resourceRules are required"),
		refuseIf(len(spec.Validations)+len(spec.AuditAnnotations) == 0, "validations or auditAnnotations are required"),
		acceptConstraints(spec.MatchConstraints),
		compileErrors(spec),
	)
	if err != nil {
		return nil, err
	}
	return newNativePolicy(p), nil
}

func acceptBinding(b *validating.PolicyBinding) error {
	actions := sets.New(b.Spec.ValidationActions...)
	ref := b.Spec.ParamRef
	return errors.Join(
		refuseIf(b.Name == "" || b.Spec.PolicyName == "", "a name is required"),
		refuseIf(len(actions) == 0 || len(actions) < len(b.Spec.ValidationActions), "validationActions must be a set, and not empty"),
		refuseIf(!sets.New(registrationv1.Deny, registrationv1.Warn, registrationv1.Audit).IsSuperset(actions), "an action is unknown"),
		refuseIf(actions.HasAll(registrationv1.Deny, registrationv1.Warn), "Deny and Warn exclude each other"),
		refuseIf(ref != nil && (ref.Name == "") == (ref.Selector == nil), "paramRef needs a name or a selector"),
		refuseIf(ref != nil && ref.ParameterNotFoundAction == nil, "parameterNotFoundAction is required"),
		acceptConstraints(b.Spec.MatchResources),
	)
}

// acceptConstraints also fills in their defaults.
func acceptConstraints(m *registrationv1.MatchResources) error {
	if m == nil {
		return nil
	}
	m.MatchPolicy = cmp.Or(m.MatchPolicy, new(registrationv1.Equivalent))
	m.NamespaceSelector = cmp.Or(m.NamespaceSelector, &metav1.LabelSelector{})
	m.ObjectSelector = cmp.Or(m.ObjectSelector, &metav1.LabelSelector{})
	_, errNamespace := metav1.LabelSelectorAsSelector(m.NamespaceSelector)
	_, errObject := metav1.LabelSelectorAsSelector(m.ObjectSelector)
	errs := []error{errNamespace, errObject}
	for _, rule := range slices.Concat(m.ResourceRules, m.ExcludeResourceRules) {
		errs = append(errs, acceptList(rule.APIGroups, "*"), acceptList(rule.APIVersions, "*"), acceptList(rule.Operations, "*"), acceptList(rule.Resources, "*/*"))
	}
	return errors.Join(errs...)
}

func acceptList[Item ~string](list []Item, wildcard Item) error {
	return refuseIf(len(list) == 0 || len(list) > 1 && slices.Contains(list, wildcard), "a list of a rule is empty, or has more than its wildcard")
}

func refuseIf(isWrong bool, why string) error {
	if isWrong {
		return errors.New(why)
	}
	return nil
}

func compileErrors(spec *registrationv1.ValidatingAdmissionPolicySpec) error {
	const mode = environment.NewExpressions
	base := environment.MustBaseEnvSet(environment.DefaultCompatibilityVersion())
	compiler, err := plugincel.NewCompositedCompiler(base)
	if err != nil {
		return err
	}
	var errs []error
	check := func(result plugincel.CompilationResult) {
		if result.Error != nil {
			errs = append(errs, result.Error)
		}
	}
	names := sets.New[string]()
	checkName := func(name string) {
		errs = append(errs, refuseIf(names.Has(name), "there is a second "+name))
		names.Insert(name)
	}
	declared := plugincel.OptionalVariableDeclarations{HasParams: spec.ParamKind != nil, HasAuthorizer: true}
	for _, condition := range spec.MatchConditions { // they come first, because they may not read the variables
		checkName("condition " + condition.Name)
		check(compiler.CompileCELExpression((*matchconditions.MatchCondition)(&condition), declared, mode))
	}
	for _, v := range spec.Variables {
		checkName("variable " + v.Name)
		check(compiler.CompileAndStoreVariable(&validating.Variable{Name: v.Name, Expression: v.Expression}, declared, mode))
	}
	for _, v := range spec.Validations {
		check(compiler.CompileCELExpression(&validating.ValidationCondition{Expression: v.Expression}, declared, mode))
		if v.MessageExpression != "" {
			withoutAuthorizer := plugincel.OptionalVariableDeclarations{HasParams: declared.HasParams}
			check(compiler.CompileCELExpression(&validating.MessageExpressionCondition{MessageExpression: v.MessageExpression}, withoutAuthorizer, mode))
		}
	}
	declared.HasParams = true
	for _, annotation := range spec.AuditAnnotations {
		checkName("annotation " + annotation.Key)
		check(compiler.CompileCELExpression(&validating.AuditAnnotationCondition{ValueExpression: annotation.ValueExpression}, declared, mode))
	}
	return errors.Join(errs...)
}
