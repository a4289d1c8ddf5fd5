package lint

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/show"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/variable"
	"whymatch/engine/report"
)

var typeMismatch = Check{Code: "type-mismatch", Run: findTypeMismatch}

var booleanFields = strings.Fields(`dryRun hostNetwork hostPID hostIPC hostUsers automountServiceAccountToken shareProcessNamespace
	privileged runAsNonRoot readOnlyRootFilesystem allowPrivilegeEscalation paused suspend immutable unschedulable`)

var (
	stringPaths = strings.Fields(`request.name request.namespace request.operation request.userInfo.username request.kind.kind
		request.object.kind request.object.metadata.name request.object.metadata.namespace`)
	listPaths = strings.Fields(`request.userInfo.groups request.roles request.clusterRoles`)
)

// membership is the operator for lists that corresponds to the condition's Equals or NotEquals.
func (c condition) membership() string {
	if strings.HasPrefix(c.operator, "Not") {
		return "AllNotIn"
	}
	return "AnyIn"
}

func (c condition) keyIsList() bool {
	key := c.keyExpression()
	return key != nil && (key.IsProjection() || slices.Contains(listPaths, show.Path(c.keyPath())))
}

func findTypeMismatch(p *pass) {
	for _, c := range p.preconditions {
		path := c.keyPath()
		if c.testsEquality() && c.keyIsList() && c.value.Str() != "" && !variable.Has(c.value.Str()) {
			p.Warn(c.node.Get("operator").Range(), "The key is a list and the value is a string, so the two never count as equal. Use `%s` with a list.", c.membership()).
				Fix("Write", "`"+c.membership()+"`", slices.Concat(edit.Replace(c.node.Get("operator"), c.membership()), edit.Enlist(c.value, "")))
		}
		if !c.testsEquality() || len(path) == 0 || path[0] != "request" {
			continue
		}
		field, _ := path[len(path)-1].(string)
		switch text, isLabel := c.value.Str(), labelAt(path) > 0; {
		case c.value.Kind() == yamlnode.List && (isLabel || slices.Contains(stringPaths, show.Path(path))):
			p.Warn(c.node.Get("operator").Range(), "The key is a string and the value is a list, so the two never count as equal. Use `%s`.", c.membership()).
				Fix("Write", "`"+c.membership()+"`", edit.Replace(c.node.Get("operator"), c.membership()))
		case isLabel && (c.value.Kind() == yamlnode.Bool || c.value.Kind() == yamlnode.Number) && !strings.Contains(c.key.Str(), "`"):
			p.Warn(c.value.Range(), "A label or an annotation is a string and %s is %s, so the two never count as equal. Put it in quotes.", report.Code(c.value.Written()), c.value.Kind()).
				Fix("Write", show.Quote(c.value.Written()), edit.Replace(c.value, c.value.Written()))
		case !isLabel && (text == "true" || text == "false") && slices.Contains(booleanFields, field) && !slices.Contains(path, any("data")):
			p.Warn(c.value.Range(), "`%s` is a boolean and this is a string, so the two never count as equal. Remove the quotes.", field).
				Fix("Write", "`"+text+"`", edit.Replace(c.value, text == "true"))
		}
	}
}
