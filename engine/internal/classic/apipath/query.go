package apipath

import (
	"net/url"
	"strconv"
	"strings"

	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/lazy"
	"whymatch/engine/internal/base/yamlnode"
)

// options are those of a list.
type options struct {
	// labels is a label selector, or nil.
	labels *yamlnode.Node
	fields []fieldTerm
	limit  int
}

// parseQuery reports false for a query with anything else in it.
func parseQuery(query string, resource *kube.Resource) (o options, isPlain bool) {
	values, err := url.ParseQuery(query)
	isPlain = err == nil && resource != nil
	for name := range values {
		switch text := values.Get(name); {
		case !isPlain || text == "":
		case name == "labelSelector":
			o.labels = parseLabels(text)
			isPlain = o.labels != nil
		case name == "fieldSelector":
			o.fields = parseFields(text, resource.Namespaced)
			isPlain = o.fields != nil
		case name == "limit":
			o.limit, err = strconv.Atoi(text)
			isPlain = err == nil
		default:
			isPlain = false
		}
	}
	return o, isPlain
}

// labelTerm takes one requirement off the front: `!key`, `key`, `key=value` or `key in (a,b)`.
var labelTerm = lazy.Regexp(`^ *(?:! *([^ !=(),<>]+)|([^ !=(),<>]+)(?: *(==?|!=) *([^ !=(),<>]*)| +(in|notin) *\(([^!=()<>]*)\))?) *(?:,|$)`)

var operators = map[string]string{"": kube.Exists, "=": kube.In, "==": kube.In, "in": kube.In, "!=": kube.NotIn, "notin": kube.NotIn}

// parseLabels returns nil for a selector that it cannot read.
func parseLabels(text string) *yamlnode.Node {
	if strings.HasSuffix(text, ",") {
		return nil
	}
	var expressions []*yamlnode.Node
	for text != "" {
		term := labelTerm().FindStringSubmatch(text)
		if term == nil {
			return nil
		}
		text = text[len(term[0]):]
		expression := yamlnode.Object("key", term[1]+term[2], "operator", operators[term[3]+term[5]])
		if term[1] != "" {
			expression = expression.With("operator", kube.DoesNotExist)
		} else if term[3]+term[5] != "" {
			expression = expression.With("values", collect.Map(strings.Split(term[4]+term[6], ","), strings.TrimSpace))
		}
		expressions = append(expressions, expression)
	}
	return yamlnode.Object("matchExpressions", expressions)
}

// fieldTerm compares a field of `metadata`.
type fieldTerm struct {
	field, value string
	isNegated    bool
}

func (f fieldTerm) holds(object *yamlnode.Node) bool {
	return (object.Get("metadata", f.field).Str() == f.value) != f.isNegated
}

var metadataTerm = lazy.Regexp(`^metadata\.(name|namespace)(==?|!=)([^=\\]*)$`)

// parseFields returns nil if a term has another field than those that every kind can be selected by.
func parseFields(text string, isNamespaced bool) (terms []fieldTerm) {
	for written := range strings.SplitSeq(text, ",") {
		term := metadataTerm().FindStringSubmatch(written)
		if term == nil || term[1] == "namespace" && !isNamespaced {
			return nil
		}
		terms = append(terms, fieldTerm{field: term[1], value: term[3], isNegated: term[2] == "!="})
	}
	return terms
}
