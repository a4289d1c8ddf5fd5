package lint

import (
	"slices"
	"strings"

	"github.com/google/cel-go/common/ast"

	"whymatch/engine/internal/apiserver"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/celpolicy/expression"
	"whymatch/engine/internal/celpolicy/rules"
	"whymatch/engine/report"
)

var unguardedField = check{Code: "cel-unguarded-field", Run: findUnguardedField}

// oftenAbsent gives, for each field that most objects leave out, the value that its absence
// amounts to. The API server fills a few of them in, for some kinds.
var oftenAbsent = map[string]string{
	"metadata.labels": "{}", "metadata.labels.*": "''", "metadata.annotations": "{}", "metadata.annotations.*": "''",
	"metadata.ownerReferences": "[]", "metadata.finalizers": "[]", "metadata.generateName": "''", "metadata.deletionTimestamp": "null",
	"spec.initContainers": "[]", "spec.ephemeralContainers": "[]", "spec.volumes": "[]", "spec.imagePullSecrets": "[]",
	"spec.hostNetwork": "false", "spec.hostPID": "false", "spec.hostIPC": "false", "spec.affinity": "{}",
	"spec.nodeSelector": "{}", "spec.nodeSelector.*": "''", "spec.nodeName": "''", "spec.priorityClassName": "''",
	"spec.runtimeClassName": "''", "spec.securityContext.*": "null", "spec.externalIPs": "[]", "spec.tls": "[]",
}

// emptyValue returns what to use in place of a path that may be absent, or "" if it is always there.
func (c Conditions) emptyValue(path []string) string {
	whole := strings.Join(path, ".")
	switch {
	case whole == "request.subResource" && !c.SubResources, whole == "request.namespace" && c.ClusterScoped != "":
		return "''"
	case whole == "namespaceObject.metadata.labels", path[len(path)-1] == "kubernetes.io/metadata.name":
		return ""
	case len(path) < 3 || !slices.Contains([]string{"object", "oldObject", "namespaceObject"}, path[0]):
		return ""
	}
	path = path[1:]
	if len(path) > 3 && path[0] == "spec" && path[1] == "template" {
		path = path[2:]
	}
	if value := oftenAbsent[strings.Join(path, ".")]; value != "" {
		return value
	}
	return oftenAbsent[strings.Join(path[:len(path)-1], ".")+".*"]
}

func findUnguardedField(p *pass) {
	if p.mayHideGuard() {
		return
	}
	tested := p.withBefore().tested()
	for _, read := range p.chains() {
		for i := 1; i < read.safeFrom; i++ {
			isTested := tested[read.upTo(i)] || tested[anyMap+"."+read.path[i]]
			if p.emptyValue(read.path[:i+1]) == "" || isTested || p.isFilledIn(read.path[:i+1]) {
				continue
			}
			// With a key below it, the key is what people will recognise as missing.
			last := min(i+1, read.safeFrom-1)
			if p.emptyValue(read.path[:last+1]) == "" {
				last = i
			}
			tested[read.upTo(i)], tested[read.upTo(last)] = true, true
			span := read.in.Extent(read.parts[last])
			p.Warn(read.in.Range(span), "%s is absent from many requests, and in CEL that is an error, not an empty value. Read it with `.?` and `orValue()`, or test for it with `has()` first.", read.in.Quote(span)).
				Fix("Give", "it a default", read.withDefault(i, p.emptyValue(read.path)))
			break
		}
	}
}

// isFilledIn reports whether the API server gives a field to each resource that the policy selects.
func (p *pass) isFilledIn(path []string) bool {
	if p.policy == nil || path[0] != "object" && path[0] != "oldObject" {
		return false
	}
	included := p.policy.Constraints.Get("resourceRules").Items()
	resources := slices.DeleteFunc(slices.Clone(p.discovery.All()), func(r *kube.Resource) bool {
		return !slices.ContainsFunc(included, func(rule *yamlnode.Node) bool { return rules.Covers(rule, r) })
	})
	var steps []any
	for _, key := range path[1:] {
		steps = append(steps, key)
	}
	return apiserver.Fills(resources, steps)
}

// withDefault makes a chain optional from one key on.
func (r chain) withDefault(from int, value string) []report.Edit {
	last := r.parts[len(r.parts)-1]
	isTest := last.Kind() == ast.SelectKind && last.AsSelect().IsTestOnly()
	end := r.in.Extent(r.parts[from]).To
	start := r.in.Extent(r.parts[from-1]).To
	opener := strings.IndexAny(r.in.Text[start:end], ".[")
	span := expression.Span{From: start + opener, To: r.in.Extent(last).To}
	optional := r.in.Text[span.From:span.From+1] + "?" + r.in.Text[span.From+1:span.To]
	switch {
	case isTest, r.safeFrom < len(r.path):
		return r.in.Replace(span, optional)
	case value == "":
		return nil
	}
	return r.in.Replace(span, optional+".orValue("+value+")")
}
