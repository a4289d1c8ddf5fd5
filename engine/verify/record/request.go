package main

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"reflect"
	"regexp"
	"slices"

	"whymatch/engine/report"
	"whymatch/engine/verify/agreement"
)

// repeats is how often a request is sent, to find answers that vary with the order of a Go map.
const repeats = 20

// request is a CREATE, UPDATE or DELETE of a whole object.
type request struct {
	operation         string
	object, oldObject object
	user              user
	place             place
}

var sendableFields = []string{"operation", "object", "oldObject", "userInfo"}

func readRequest(document object) (*request, error) {
	if document.kind() != "" {
		document = object{"object": map[string]any(document)}
	}
	for key := range document {
		if !slices.Contains(sendableFields, key) {
			return nil, fmt.Errorf("a request with %s cannot be sent", key)
		}
	}
	r := &request{operation: cmp.Or(document.text("operation"), "CREATE"), object: document.field("object"), oldObject: document.field("oldObject")}
	if len(r.object) == 0 {
		r.object = r.oldObject
	}
	if len(r.oldObject) == 0 {
		r.oldObject = r.object
	}
	who := document.field("userInfo")
	r.user.Username = cmp.Or(who.text("username"), "alice")
	groups, _ := who["groups"].([]any)
	for _, group := range groups {
		r.user.Groups = append(r.user.Groups, fmt.Sprint(group))
	}
	return r, nil
}

// settledAnswer fails if the API server itself refuses the request, or if the answer varies.
func (r *request) settledAnswer(api *client) (*agreement.Admission, error) {
	first, err := r.answer(api)
	if err != nil {
		return nil, err
	}
	for range repeats - 1 {
		again, err := r.answer(api)
		if err != nil {
			return nil, err
		}
		if !reflect.DeepEqual(first, again) {
			return nil, errors.New("the answer varies")
		}
	}
	return first, nil
}

var (
	policyWarning = regexp.MustCompile(`^[Pp]olicy |^Validation failed for ValidatingAdmissionPolicy `)
	policyDenial  = regexp.MustCompile(`admission webhook "[^"]*kyverno[^"]*" denied|ValidatingAdmissionPolicy .* denied|is forbidden: expression .* resulted in error`)
	undecodable   = regexp.MustCompile(`^Internal error occurred: .*cannot unmarshal`)
)

func (r *request) answer(api *client) (*agreement.Admission, error) {
	response := r.sendDryRun(api.impersonating(r.user))
	warnings := slices.DeleteFunc(response.warnings, func(warning string) bool { return !policyWarning.MatchString(warning) })
	seen := &agreement.Admission{Decision: report.DecisionAllowed, Warnings: new(len(warnings))}
	switch message := response.body.text("message"); {
	case response.isSuccess() && r.operation != "DELETE":
		seen.Object = agreement.Steady(response.body)
	case response.isSuccess():
	case policyDenial.MatchString(message):
		seen.Decision = report.DecisionDenied
		seen.Message = message
	case undecodable.MatchString(message): // a patch has done that, and the words are Go's own
		seen.Decision = report.DecisionDenied
		seen.Kubectl = message
	default:
		return nil, response.err()
	}
	return seen, nil
}

func (r *request) sendDryRun(api *client) response {
	const dryRun, strict = "?dryRun=All", "&fieldValidation=Strict"
	switch r.operation {
	case "CREATE":
		return api.send(http.MethodPost, r.place.collection+dryRun+strict, r.object)
	case "UPDATE":
		return api.send(http.MethodPatch, r.place.path()+dryRun+strict, mergePatch(r.oldObject, r.object))
	case "DELETE":
		return api.send(http.MethodDelete, r.place.path()+dryRun, nil)
	}
	return response{body: object{"message": r.operation + " cannot be sent"}}
}
