package main

import (
	"cmp"
	"context"
	"errors"
	"log"
	"net/http"
	"slices"
	"strings"
	"time"

	"whymatch/engine/verify/agreement"
)

const (
	patience = 30 * time.Second
	// Caches in Kyverno and in the API server follow a change a moment later, and do not say when.
	cacheDelay = time.Second
	// Kinds and native policies take longer.
	longCacheDelay = 3 * time.Second
)

// recordAll leaves out a scenario that cannot be set up, or of which no request has an answer.
func recordAll(ctx context.Context, api *client, cases []agreement.Case, hasFlags bool) ([]agreement.Case, error) {
	var recorded []agreement.Case
	for _, c := range cases {
		s, err := readScenario(c.Scenario, hasFlags)
		if err != nil {
			log.Printf("%s: left out: %v", c.Name, err)
			continue
		}
		t := &take{api: api, scenario: s, name: c.Name}
		admissions, err := t.record()
		if err := errors.Join(t.clear(), ctx.Err()); err != nil {
			return nil, err
		}
		if err != nil {
			log.Printf("%s: left out: %.200v", c.Name, err)
			continue
		}
		recorded = append(recorded, agreement.Case{Name: c.Name, Scenario: c.Scenario, Live: true, Admissions: admissions})
	}
	return recorded, nil
}

// take is the recording of one scenario.
type take struct {
	*scenario
	api  *client
	name string
	// made has the paths of the objects to remove afterwards.
	made []string
}

// record makes the old objects before it installs the policies, which could refuse them.
func (t *take) record() ([]*agreement.Admission, error) {
	if err := t.createExisting(); err != nil {
		return nil, err
	}
	requests := make([]*request, len(t.requests))
	for i, document := range t.requests {
		var err error
		requests[i], err = t.prepare(document)
		t.noteLeftOut(i, err)
	}
	if err := t.installPolicies(); err != nil {
		return nil, err
	}
	admissions := make([]*agreement.Admission, len(requests))
	for i, r := range requests {
		if r != nil {
			var err error
			admissions[i], err = r.settledAnswer(t.api)
			t.noteLeftOut(i, err)
		}
	}
	if cmp.Or(admissions...) == nil {
		return nil, errors.New("no request has an answer")
	}
	return admissions, nil
}

func (t *take) noteLeftOut(request int, why error) {
	if why != nil {
		log.Printf("%s: request %d is left out: %.200v", t.name, request, why)
	}
}

func (t *take) createExisting() error {
	for _, o := range t.existing {
		path, err := t.create(o)
		if err == nil && o.kind() == "CustomResourceDefinition" {
			err = until(t.api.ctx, patience, o.name(), func() bool { return t.api.isReady(path) })
			time.Sleep(longCacheDelay)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (t *take) prepare(document object) (*request, error) {
	r, err := readRequest(document)
	if err != nil {
		return nil, err
	}
	r.place, err = t.furnish(r.object)
	if err == nil && r.operation != "CREATE" {
		_, err = t.create(r.oldObject)
	}
	if err != nil {
		return nil, err
	}
	return r, nil
}

func (t *take) installPolicies() error {
	for _, policy := range t.policies {
		for _, kind := range paramKinds(policy) {
			t.api.keepWatching(kind)
		}
		path, err := t.create(policy)
		if err == nil && strings.Contains(policy.text("apiVersion"), "kyverno.io/") && policy.kind() != "PolicyException" {
			err = until(t.api.ctx, patience, policy.name(), func() bool {
				return t.api.hasGenerated(policy) || t.api.isReady(path) && t.api.hasWebhooks()
			})
		}
		if err != nil {
			return err
		}
	}
	time.Sleep(cacheDelay)
	if t.api.hasNativePolicies() {
		time.Sleep(longCacheDelay)
	}
	return nil
}

func (t *take) create(o object) (path string, err error) {
	where, err := t.furnish(o)
	if err == nil {
		err = t.api.send(http.MethodPost, where.collection+"?fieldValidation=Strict", o).err()
	}
	if err != nil {
		return "", err
	}
	t.made = append(t.made, where.path())
	return where.path(), nil
}

// furnish makes the namespace and the ServiceAccount that an object needs, if they are missing. Both stay.
func (t *take) furnish(o object) (place, error) {
	where, err := t.api.placeOf(o)
	if err != nil || where.namespace == "" {
		return where, err
	}
	namespace := "/api/v1/namespaces/" + where.namespace
	t.api.send(http.MethodPost, "/api/v1/namespaces", object{"metadata": object{"name": where.namespace}})
	if o.kind() == "Pod" {
		account := cmp.Or(o.field("spec").text("serviceAccountName"), "default")
		t.api.send(http.MethodPost, namespace+"/serviceaccounts", object{"metadata": object{"name": account}})
	}
	present := t.api.get(namespace).body.field("metadata")
	wanted := t.namespaces[where.namespace].field("metadata")
	patch := object{}
	for _, key := range []string{"labels", "annotations"} {
		patch[key] = mergePatch(present.field(key), wanted.field(key))
	}
	return where, t.api.send(http.MethodPatch, namespace, object{"metadata": patch}).err()
}

// clear removes the policies first, because they may forbid removing the rest.
func (t *take) clear() error {
	hadNativePolicies := t.api.hasNativePolicies()
	for _, path := range slices.Backward(t.made) {
		if strings.HasPrefix(path, registration) || strings.Contains(path, "kyverno.io/") {
			t.remove(path)
		}
	}
	if err := until(t.api.ctx, patience, "the webhooks to go", func() bool { return !t.api.hasWebhooks() }); err != nil {
		return err
	}
	if hadNativePolicies {
		t.api.removeNativePolicies()
		time.Sleep(longCacheDelay)
	}
	for _, path := range slices.Backward(t.made) {
		if err := until(t.api.ctx, patience, path+" to go", func() bool { return t.remove(path) }); err != nil {
			return err
		}
	}
	return nil
}

func (t *take) remove(path string) (isGone bool) {
	t.api.send(http.MethodDelete, path+"?gracePeriodSeconds=0&propagationPolicy=Background", nil)
	return t.api.send(http.MethodPatch, path, object{"metadata": object{"finalizers": nil}}).status == http.StatusNotFound
}
