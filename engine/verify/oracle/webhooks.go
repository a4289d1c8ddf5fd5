package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	fakekyverno "github.com/kyverno/kyverno/pkg/client/clientset/versioned/fake"
	kyvernoinformers "github.com/kyverno/kyverno/pkg/client/informers/externalversions"
	"github.com/kyverno/kyverno/pkg/clients/dclient"
	"github.com/kyverno/kyverno/pkg/config"
	webhookcontroller "github.com/kyverno/kyverno/pkg/controllers/webhook"
	runtimeutils "github.com/kyverno/kyverno/pkg/utils/runtime"
	registrationv1 "k8s.io/api/admissionregistration/v1"
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/apiserver/pkg/admission/plugin/webhook"
	fakekube "k8s.io/client-go/kubernetes/fake"
	clienttesting "k8s.io/client-go/testing"
	"k8s.io/client-go/tools/cache"
)

// hook is one of Kyverno's resource webhooks, as the API server holds it.
type hook struct {
	webhook.WebhookAccessor
	// bare is the same webhook without the conditions of policies and of the ConfigMap.
	bare webhook.WebhookAccessor
	path string
}

func fromFlags(conditions []registrationv1.MatchCondition) []registrationv1.MatchCondition {
	return slices.DeleteFunc(slices.Clone(conditions), func(c registrationv1.MatchCondition) bool {
		return c.Name != "kyverno-exclude-bootstrap-resources"
	})
}

type steadyRuntime struct{ runtimeutils.Runtime }

func (steadyRuntime) IsRollingUpdate() bool { return false }

// staticDiscovery keeps each scenario's controller from subscribing to the shared client.
type staticDiscovery struct{ dclient.IDiscovery }

func (staticDiscovery) OnChanged(func()) {}

// registerWebhooks runs Kyverno's webhook controller until it has written both resource webhook
// configurations.
func (c *cluster) registerWebhooks() error {
	kube := fakekube.NewSimpleClientset()
	kyverno := &fakekyverno.Clientset{}
	mutating := make(chan []registrationv1.MutatingWebhook, 8)
	validating := make(chan []registrationv1.ValidatingWebhook, 8)
	kube.PrependReactor("create", "*", func(action clienttesting.Action) (bool, runtime.Object, error) {
		created := action.(clienttesting.CreateAction).GetObject()
		switch written := created.(type) {
		case *registrationv1.MutatingWebhookConfiguration:
			if written.Name == config.MutatingWebhookConfigurationName {
				mutating <- written.Webhooks
			}
		case *registrationv1.ValidatingWebhookConfiguration:
			if written.Name == config.ValidatingWebhookConfigurationName {
				validating <- written.Webhooks
			}
		}
		return true, created, nil
	})
	kyverno.AddReactor("update", "*", func(action clienttesting.Action) (bool, runtime.Object, error) {
		return true, action.(clienttesting.UpdateAction).GetObject(), nil
	})

	factory := kyvernoinformers.NewSharedInformerFactory(kyverno, 0)
	legacy := factory.Kyverno().V1()
	cel := factory.Policies().V1beta1()
	byKind := map[string]cache.SharedIndexInformer{
		"ClusterPolicy":                   legacy.ClusterPolicies().Informer(),
		"Policy":                          legacy.Policies().Informer(),
		"ValidatingPolicy":                cel.ValidatingPolicies().Informer(),
		"NamespacedValidatingPolicy":      cel.NamespacedValidatingPolicies().Informer(),
		"MutatingPolicy":                  cel.MutatingPolicies().Informer(),
		"NamespacedMutatingPolicy":        cel.NamespacedMutatingPolicies().Informer(),
		"GeneratingPolicy":                cel.GeneratingPolicies().Informer(),
		"NamespacedGeneratingPolicy":      cel.NamespacedGeneratingPolicies().Informer(),
		"ImageValidatingPolicy":           cel.ImageValidatingPolicies().Informer(),
		"NamespacedImageValidatingPolicy": cel.NamespacedImageValidatingPolicies().Informer(),
	}
	var errs []error
	for _, p := range c.policies {
		if p.accepted != nil {
			errs = append(errs, byKind[p.accepted.GetKind()].GetStore().Add(p.copy()))
		}
	}
	secrets := c.kube.Core().V1().Secrets()
	leases := c.kube.Coordination().V1().Leases()
	errs = append(errs,
		secrets.Informer().GetStore().Add(&corev1.Secret{
			ObjectMeta: metav1.ObjectMeta{Namespace: config.KyvernoNamespace(), Name: "ca"},
			Data:       map[string][]byte{corev1.TLSCertKey: []byte("unused")},
		}),
		leases.Informer().GetStore().Add(&coordinationv1.Lease{ObjectMeta: metav1.ObjectMeta{
			Namespace:   config.KyvernoNamespace(),
			Name:        "kyverno-health",
			Annotations: map[string]string{webhookcontroller.AnnotationLastRequestTime: time.Now().Format(time.RFC3339)},
		}}),
	)
	if err := errors.Join(errs...); err != nil {
		return err
	}

	const autoUpdate, admissionReports = true, true
	excludeBootstrapResources := c.isOn(admissionController, "excludeBootstrapResources")
	registration := c.kube.Admissionregistration().V1()
	controller := webhookcontroller.NewController(
		staticDiscovery{c.client.Discovery()},
		kube.AdmissionregistrationV1().MutatingWebhookConfigurations(),
		kube.AdmissionregistrationV1().ValidatingWebhookConfigurations(),
		kube.CoordinationV1().Leases(config.KyvernoNamespace()),
		kyverno,
		registration.MutatingWebhookConfigurations(), registration.ValidatingWebhookConfigurations(),
		legacy.ClusterPolicies(), legacy.Policies(),
		cel.ValidatingPolicies(), cel.NamespacedValidatingPolicies(),
		cel.GeneratingPolicies(), cel.NamespacedGeneratingPolicies(),
		cel.ImageValidatingPolicies(), cel.NamespacedImageValidatingPolicies(),
		cel.MutatingPolicies(), cel.NamespacedMutatingPolicies(),
		c.kube.Apps().V1().Deployments(), secrets, leases, c.kube.Rbac().V1().ClusterRoles(),
		"", webhookcontroller.DefaultWebhookTimeout, 443,
		autoUpdate, excludeBootstrapResources, admissionReports,
		steadyRuntime{}, c.config, "ca", webhookcontroller.NewStateRecorder(nil),
	)
	ctx, stop := context.WithCancelCause(context.Background())
	utilruntime.ReallyCrash = false
	utilruntime.PanicHandlers = []func(context.Context, any){func(_ context.Context, p any) {
		stop(fmt.Errorf("Kyverno panics in its webhook controller: %v", p))
	}}
	deadline := time.After(time.Minute)
	stopped := make(chan struct{})
	go func() { controller.Run(ctx, 1); close(stopped) }()
	defer func() { stop(nil); <-stopped }()

	// The API server's defaults for a missing selector and failurePolicy are applied here.
	everything := &metav1.LabelSelector{}
	fail := registrationv1.Fail
	for mutating, validating := mutating, validating; mutating != nil || validating != nil; {
		select {
		case hooks := <-mutating:
			mutating = nil
			for _, h := range hooks {
				h.NamespaceSelector = cmp.Or(h.NamespaceSelector, everything)
				h.ObjectSelector = cmp.Or(h.ObjectSelector, everything)
				h.FailurePolicy = cmp.Or(h.FailurePolicy, &fail)
				bare := h
				bare.MatchConditions = fromFlags(h.MatchConditions)
				c.webhooks = append(c.webhooks, hook{
					webhook.NewMutatingWebhookAccessor(h.Name, "", &h), webhook.NewMutatingWebhookAccessor(h.Name, "", &bare), *h.ClientConfig.Service.Path,
				})
			}
		case hooks := <-validating:
			validating = nil
			for _, h := range hooks {
				h.NamespaceSelector = cmp.Or(h.NamespaceSelector, everything)
				h.ObjectSelector = cmp.Or(h.ObjectSelector, everything)
				h.FailurePolicy = cmp.Or(h.FailurePolicy, &fail)
				bare := h
				bare.MatchConditions = fromFlags(h.MatchConditions)
				c.webhooks = append(c.webhooks, hook{
					webhook.NewValidatingWebhookAccessor(h.Name, "", &h), webhook.NewValidatingWebhookAccessor(h.Name, "", &bare), *h.ClientConfig.Service.Path,
				})
			}
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-deadline:
			return errors.New("Kyverno's webhook controller wrote no configuration")
		}
	}
	return nil
}
