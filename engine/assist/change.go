package assist

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/internal/input/request"
	"whymatch/engine/report"
)

// Field is what a control changes about a request.
type Field string

// The fields. A template replaces the whole of one request.
const (
	FieldOperation Field = "operation"
	FieldRequester Field = "requester"
	FieldNamespace Field = "namespace"
	FieldTemplate  Field = "template"
)

// scan is offered among the operations, although it is none.
const scan = "Background scan"

// Control names a field of one of the scenario's requests.
type Control struct {
	Field Field `json:"field"`
	Index int   `json:"index"`
}

// Change gives a field a value.
type Change struct {
	Control Control `json:"control"`
	Value   string  `json:"value"`
	// Group is a group for the requester to be in.
	Group string `json:"group,omitempty"`
}

var errNoRequest = errors.New("there is no request that can be read")

func (c Control) request(s report.Scenario) *request.Request {
	if requests, _ := read(s); 0 <= c.Index && c.Index < len(requests) {
		return requests[c.Index]
	}
	return nil
}

// Edit returns the edits of the request's text that make a change. They leave all but that request as it is.
func Edit(s report.Scenario, c Change) (report.Fix, error) {
	installation, _ := cluster.Parse(s.Cluster)
	text := request.Open(s.Request, installation)
	index := c.Control.Index
	if c.Control.Field == FieldTemplate {
		return fromTemplate(text, index, c.Value)
	}
	r := text.At(index)
	if r == nil {
		return report.Fix{}, errNoRequest
	}
	fix, err := setField(r, installation, c)
	if err != nil {
		return report.Fix{}, err
	}
	if fix.Edits == nil {
		fix.Edits = []report.Edit{} // nil would be null in JSON
	}
	return fix, text.Confirm(index, fix.Edits)
}

func setField(r *request.Request, installation *cluster.Cluster, c Change) (report.Fix, error) {
	value := report.Code(c.Value)
	switch field := c.Control.Field; {
	case field == FieldOperation && c.Value == scan:
		return report.Fix{Title: "The request is now a background scan.", Edits: toScan(r)}, nil
	case field == FieldOperation:
		return report.Fix{Title: "The operation is now " + value + ".", Edits: r.SetOperation(c.Value)}, nil
	case field == FieldRequester && c.Group != "":
		groups := slices.Concat([]string{c.Group}, slices.DeleteFunc(kube.DefaultGroups(c.Value), func(g string) bool { return g == c.Group }))
		return report.Fix{Title: "The requester is now in the group " + report.Code(c.Group) + ".", Edits: r.SetRequester(c.Value, groups)}, nil
	case field == FieldRequester:
		return report.Fix{Title: "The requester is now " + value + ".", Edits: r.SetRequester(c.Value, nil)}, nil
	case field == FieldNamespace:
		return toNamespace(r, installation, c.Value), nil
	default:
		return report.Fix{}, fmt.Errorf("a request has no control for %q", field)
	}
}

// toNamespace leaves the old namespace's labels behind if the cluster text has the new one's.
func toNamespace(r *request.Request, installation *cluster.Cluster, name string) report.Fix {
	title := "The namespace is now " + report.Code(name)
	edits := r.SetNamespace(name)
	if installation.Namespace(name) != nil && r.Written("namespaceLabels") != nil {
		title += ", with its labels from the cluster text"
		edits = append(edits, edit.Remove(r.Written("namespaceLabels"))...)
	}
	return report.Fix{Title: title + ".", Edits: edits}
}

// toScan also makes an explicit operation CREATE, which gives a DELETE its object back.
func toScan(r *request.Request) []report.Edit {
	if r.Written("operation") == nil || r.Is(kube.Create) {
		return r.Set("background", true)
	}
	return append(r.Set("background", true), r.SetOperation(kube.Create)...)
}

// fromTemplate replaces one request, or adds one to a text that has none.
func fromTemplate(text *request.Text, index int, name string) (report.Fix, error) {
	template := templates().Get(name, "text").Str()
	if template == "" {
		return report.Fix{}, fmt.Errorf("there is no template %q", name)
	}
	title := "Added the template “" + name + "”."
	namespace := "team-a"
	if r := text.At(index); r != nil {
		title = "The request is now the template “" + name + "”."
		namespace = cmp.Or(r.Namespace.Str(), namespace)
	}
	filled := yamlnode.Read(report.SourceRequest, strings.ReplaceAll(template, "NAMESPACE", yamlnode.Inline(namespace)))
	edits, err := text.Put(index, filled.Objects[0])
	return report.Fix{Title: title, Edits: edits}, err
}
