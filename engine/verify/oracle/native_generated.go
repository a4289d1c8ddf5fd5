package main

import (
	"errors"

	policiesv1beta1 "github.com/kyverno/api/api/policies.kyverno.io/v1beta1"
	kyvernov1 "github.com/kyverno/kyverno/api/kyverno/v1"
	kyvernov2 "github.com/kyverno/kyverno/api/kyverno/v2"
	"github.com/kyverno/kyverno/pkg/admissionpolicy"
	engineapi "github.com/kyverno/kyverno/pkg/engine/api"
	"k8s.io/apiserver/pkg/admission/plugin/policy/validating"
)

// generateNativePolicies does what Kyverno's generator does, with its builders. The controller itself
// gives no sign when it is done. Kyverno: handleVAPGeneration in pkg/controllers/admissionpolicygenerator.
func (c *cluster) generateNativePolicies() {
	if !c.isOn(admissionController, "generateValidatingAdmissionPolicy") {
		return
	}
	for _, p := range c.policies {
		if written := as[*kyvernov1.ClusterPolicy](p); written != nil && written.Spec.HasValidate() {
			c.generateFromClusterPolicy(p, written)
		}
		if written := as[*policiesv1beta1.ValidatingPolicy](p); written != nil && written.Spec.GenerateValidatingAdmissionPolicyEnabled() {
			c.generateFromValidatingPolicy(p, written)
		}
	}
}

func (c *cluster) generateFromClusterPolicy(p *policy, written *kyvernov1.ClusterPolicy) {
	var own []kyvernov2.PolicyException
	var exceptions []engineapi.GenericException
	for _, exception := range c.exceptions {
		if exception.Contains(written.Name, written.Spec.Rules[0].Name) {
			own = append(own, *exception)
			exceptions = append(exceptions, engineapi.NewPolicyException(exception))
		}
	}
	if isPossible, _ := admissionpolicy.CanGenerateVAP(&written.Spec, own, false); isPossible {
		c.handOver(p, engineapi.NewKyvernoPolicy(written.DeepCopy()), "cpol-", exceptions)
		written.Status.ValidatingAdmissionPolicy.Generated = p.isHandedOver()
	}
}

// generateFromValidatingPolicy takes the policy as new: its status has no autogen yet, which would stop the generator.
func (c *cluster) generateFromValidatingPolicy(p *policy, written *policiesv1beta1.ValidatingPolicy) {
	var exceptions []engineapi.GenericException
	for _, exception := range c.celExceptions {
		for _, reference := range exception.Spec.PolicyRefs {
			if reference.Name == written.Name && !exception.IsExpired() {
				exceptions = append(exceptions, engineapi.NewCELPolicyException(exception))
			}
		}
	}
	c.handOver(p, engineapi.NewValidatingPolicy(written.DeepCopy()), "vpol-", exceptions)
	written.Status.Generated = p.isHandedOver()
}

// handOver leaves the policy with Kyverno if the API server refuses what is made of it.
func (c *cluster) handOver(p *policy, written engineapi.GenericPolicy, prefix string, exceptions []engineapi.GenericException) {
	generated := &validating.Policy{}
	generated.Name = prefix + p.key
	binding := &validating.PolicyBinding{}
	binding.Name = generated.Name + "-binding"
	var native *nativePolicy
	err := admissionpolicy.BuildValidatingAdmissionPolicy(c.client.Discovery(), generated, written, exceptions)
	if err == nil {
		native, err = acceptNative(generated)
	}
	if err = errors.Join(err, admissionpolicy.BuildValidatingAdmissionPolicyBinding(binding, written), acceptBinding(binding)); err != nil {
		c.notes = append(c.notes, p.key+" generates no native policy: "+err.Error())
		return
	}
	p.native = native
	c.bindings = append(c.bindings, binding)
}
