package apiserver

import (
	"slices"

	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/kubetype"
	"whymatch/engine/internal/base/spelling"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/internal/input/request"
	"whymatch/engine/report"
)

// The codes of this package's problems.
const (
	codeUnknownField = "unknown-field"
	codeUnknownClass = "unknown-class"
	codeNotEnforced  = "not-enforced"
)

const mostProblems = 100

// findings has one problem for a place, however many requests lead there.
type findings []report.Problem

func (f *findings) add(problem report.Problem) {
	isKnown := slices.ContainsFunc(*f, func(known report.Problem) bool { return known.Range == problem.Range })
	if !isKnown && len(*f) < mostProblems {
		*f = append(*f, problem)
	}
}

// Check says where a real API server would do more with the requests than this package does.
func Check(requests []*request.Request, c *cluster.Cluster) []report.Problem {
	var found findings
	for _, r := range requests {
		if r.IsReview() || r.LacksObject {
			continue
		}
		h := newHandler(r, c)
		found.unknownFields(r.Object, h.builtIn, r.Kind)
		found.unknownFields(r.OldObject, h.builtIn, r.Kind)
		if r.Kind == kube.Pod && h.creates() {
			found.unknownClasses(h)
			found.podSecurity(r)
		}
		if h.creates() {
			found.limits(h)
		}
	}
	return found
}

func (f *findings) unknownFields(n *yamlnode.Node, t *kubetype.Type, kind kube.GVK) {
	if !t.IsKnown() || len(*f) == mostProblems {
		return
	}
	for _, item := range n.Items() {
		f.unknownFields(item, t.Item(), kind)
	}
	for _, field := range n.Fields() {
		if t.Shape == kubetype.Struct && !t.Field(field.Name).IsKnown() && field.Key.IsWritten() && len(*f) < mostProblems {
			f.add(unknownField(n, field, t, kind))
		}
		f.unknownFields(field.Value, t.Field(field.Name), kind)
	}
}

func unknownField(parent *yamlnode.Node, field yamlnode.Field, t *kubetype.Type, kind kube.GVK) report.Problem {
	problem := report.Warning(codeUnknownField, field.Key.Range(), "In Kubernetes 1.34, the kind "+report.Code(kind.Kind)+" has no field "+
		report.Code(field.Name)+" at this place, so `kubectl` refuses it. Here the rules see it as written.")
	var unused []string
	for _, known := range t.Fields() {
		if parent.Get(known.Name) == nil {
			unused = append(unused, known.Name)
		}
	}
	meant := spelling.Closest(field.Name, unused)
	if meant == "" {
		return problem
	}
	problem.Message += " Did you mean " + report.Code(meant) + "?"
	return problem.WithFix("Write", report.Code(meant), edit.Rename(field.Value, meant)...)
}

func (f *findings) unknownClasses(h handler) {
	spec := h.request.Object.Get("spec")
	tell := func(kind string, name *yamlnode.Node, lost string) {
		f.add(report.Info(codeUnknownClass, name.Range(), "The "+kind+" "+report.Code(name.Str())+" is not in the cluster text, so the Pod does not get its "+
			lost+". Paste the "+kind+" there if a rule reads that."))
	}
	if name := spec.Get("priorityClassName"); h.priorityClass(name.Str()) == nil && !spec.Has("priority") {
		tell("PriorityClass", name, "`priority`")
	}
	if name := spec.Get("runtimeClassName"); name.Str() != "" && withName(h.cluster.Objects("RuntimeClass"), name.Str()) == nil {
		tell("RuntimeClass", name, "`overhead` or scheduling")
	}
}

func (f *findings) podSecurity(r *request.Request) {
	level := r.NamespaceLabels().Get("pod-security.kubernetes.io/enforce")
	if level.Str() == "baseline" || level.Str() == "restricted" {
		f.add(report.Warning(codeNotEnforced, level.FieldRange(), "With this label, the API server refuses a Pod that breaks the "+
			report.Code(level.Str())+" Pod Security Standard. The decision here leaves that out."))
	}
}

// limitedKinds gives the kind that each type of a LimitRange's limit is for.
var limitedKinds = map[string]string{"Container": "v1/Pod", "Pod": "v1/Pod", "PersistentVolumeClaim": "v1/PersistentVolumeClaim"}

func (f *findings) limits(h handler) {
	for _, limitRange := range h.beside("LimitRange") {
		for _, limit := range limitRange.Get("spec", "limits").Items() {
			for _, bound := range []string{"min", "max", "maxLimitRequestRatio"} {
				if limit.Has(bound) && limitedKinds[limit.Get("type").Str()] == h.kind {
					f.add(report.Warning(codeNotEnforced, limit.Get(bound).HeadRange(), "The API server refuses a "+report.Code(h.request.Kind.Kind)+
						" that is outside this "+report.Code(bound)+". The decision here leaves that out: of a LimitRange, only the defaults count."))
				}
			}
		}
	}
}
