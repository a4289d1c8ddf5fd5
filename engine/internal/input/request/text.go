package request

import (
	"errors"
	"reflect"

	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/report"
)

// Text is a request text that is about to be changed.
type Text struct {
	// Requests leaves out the documents that are not valid requests.
	Requests []*Request

	text    string
	read    yamlnode.Text
	cluster *cluster.Cluster
}

var (
	errNotYAML   = errors.New("the request text cannot be read as it stands: mend it or clear it first")
	errNoPlace   = errors.New("a request would not be read at the end of this text")
	errEntangled = errors.New("this request cannot be changed alone, as when it shares a YAML anchor with another")
)

// Open reads a request text afresh, so that no cache can move its nodes.
func Open(text string, c *cluster.Cluster) *Text {
	read := yamlnode.Read(report.SourceRequest, text)
	requests, _, _ := Read(read.Objects, c)
	return &Text{Requests: requests, text: text, read: read, cluster: c}
}

// At returns the request with an index, or nil.
func (t *Text) At(index int) *Request {
	if index < 0 || index >= len(t.Requests) {
		return nil
	}
	return t.Requests[index]
}

// Put returns the edits that replace one request. If none has that index, they add it at the end.
func (t *Text) Put(index int, request *yamlnode.Node) ([]report.Edit, error) {
	if t.read.Unreadable {
		return nil, errNotYAML
	}
	if r := t.At(index); r != nil {
		edits := r.Replace(request)
		return edits, t.Confirm(index, edits)
	}
	edits := edit.AppendDocument(report.SourceRequest, t.text, request)
	if len(t.after(edits).Requests) != len(t.Requests)+1 {
		return nil, errNoPlace
	}
	return edits, nil
}

// Confirm checks that edits leave one request a request, and every other document and item as it is.
func (t *Text) Confirm(index int, edits []report.Edit) error {
	after := t.after(edits)
	if len(after.Requests) != len(t.Requests) || !reflect.DeepEqual(t.besides(index), after.besides(index)) {
		return errEntangled
	}
	return nil
}

func (t *Text) after(edits []report.Edit) *Text {
	return Open(report.Scenario{Request: t.text}.Apply(edits).Request, t.cluster)
}

// besides returns the values of all the objects but one request's.
func (t *Text) besides(index int) (values []any) {
	own := t.At(index)
	for _, object := range t.read.Objects {
		if own == nil || object.Range() != own.Node.Range() {
			values = append(values, object.Value())
		}
	}
	return values
}
