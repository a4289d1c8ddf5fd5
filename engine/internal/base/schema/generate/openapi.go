package main

import (
	"bytes"
	"encoding/json"
)

// openAPI is the part of a structural schema that Kyverno's CRDs use.
type openAPI struct {
	limits
	Properties           map[string]*openAPI
	Items                *openAPI
	AdditionalProperties *openAPI
	OneOf                []presence
	Not                  presence
	PreserveUnknown      bool                             `json:"x-kubernetes-preserve-unknown-fields"`
	ListType             string                           `json:"x-kubernetes-list-type"`
	ListMapKeys          []string                         `json:"x-kubernetes-list-map-keys"`
	Validations          []struct{ Rule, Message string } `json:"x-kubernetes-validations"`

	// These have no part in validation.
	Description string
	MapType     string `json:"x-kubernetes-map-type"`
	Pattern     string // only conditions under status have one, and status is never validated
}

// limits are the keywords that go into the table as they are.
type limits struct {
	Type      string   `json:"type,omitempty"`
	Format    string   `json:"format,omitempty"`
	Enum      []string `json:"enum,omitempty"`
	Default   any      `json:"default,omitempty"`
	Required  []string `json:"required,omitempty"`
	Minimum   *int     `json:"minimum,omitempty"`
	MinItems  int      `json:"minItems,omitempty"`
	MinLength int      `json:"minLength,omitempty"`
	MaxLength int      `json:"maxLength,omitempty"`
}

type presence struct{ Required []string }

// UnmarshalJSON refuses other keywords, so that a release that starts to use one is noticed.
func (o *openAPI) UnmarshalJSON(text []byte) error {
	type plain openAPI
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	return decoder.Decode((*plain)(o))
}
