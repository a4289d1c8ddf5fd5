package request

import (
	"cmp"
	"slices"
	"strings"

	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/report"
)

const codeInvalid = "invalid-request"

// The type of each field of the short form, and of those inside its maps.
var (
	shortFormFields = map[string]yamlnode.Kind{
		"uid": yamlnode.String, "kind": yamlnode.Map, "resource": yamlnode.Map, "subResource": yamlnode.String,
		"requestKind": yamlnode.Map, "requestResource": yamlnode.Map, "requestSubResource": yamlnode.String,
		"name": yamlnode.String, "namespace": yamlnode.String, "operation": yamlnode.String, "userInfo": yamlnode.Map,
		"object": yamlnode.Map, "oldObject": yamlnode.Map, "dryRun": yamlnode.Bool, "options": yamlnode.Map,
		"roles": yamlnode.List, "clusterRoles": yamlnode.List, "namespaceLabels": yamlnode.Map, "background": yamlnode.Bool,
	}
	userInfoFields = map[string]yamlnode.Kind{"username": yamlnode.String, "uid": yamlnode.String, "groups": yamlnode.List, "extra": yamlnode.Map}
	resourceFields = map[string]yamlnode.Kind{"group": yamlnode.String, "version": yamlnode.String, "resource": yamlnode.String}
)

// FieldNames lists the fields of the short form.
func FieldNames() []string { return sortedNames(shortFormFields) }

func sortedNames(fields map[string]yamlnode.Kind) []string {
	names := make([]string, 0, len(fields))
	for name := range fields {
		names = append(names, name)
	}
	slices.Sort(names)
	return names
}

// check finds what keeps the document from being a request, and what probably is not as meant.
func (r *Request) check(discovery *kube.Discovery) []report.Problem {
	if problem, found := r.notARequest(); found {
		return []report.Problem{problem}
	}
	problems := slices.Concat(
		checkFields(r.written, shortFormFields, "a request"),
		checkFields(r.written.Get("userInfo"), userInfoFields, "`userInfo`"),
		checkFields(r.written.Get("resource"), resourceFields, "`resource`"),
		r.checkOperation(), r.checkManifest())
	if report.HasError(problems) {
		return problems
	}
	object, oldObject := r.writtenObject("object"), r.writtenObject("oldObject")
	if object == nil && (oldObject == nil || r.field("operation").Str() != kube.Delete || r.written.Get("background").BoolOr(false)) {
		return append(problems, report.Error(codeInvalid, r.written.Nearest("object").HeadRange(),
			"This request has no `object`. Put the manifest under that key; only a DELETE can have `oldObject` alone."))
	}
	subject := cmp.Or(object, oldObject)
	return slices.Concat(problems, r.checkKind(subject, discovery), checkMetadata(subject.Get("metadata")))
}

func (r *Request) notARequest() (report.Problem, bool) {
	at := r.Node.HeadRange()
	w := r.written
	hasObject := w.Get("object") != nil || w.Get("oldObject") != nil
	switch {
	case r.Node.Kind() != yamlnode.Map:
		if first := r.Node.Items(); len(first) > 0 && first[0].Has("match") {
			return policyFragment(at), true
		}
		return report.Error(codeInvalid, at, "A request is a manifest, an AdmissionReview or the short form, and this is "+r.Node.Kind().String()+"."), true
	case w.Kind() != yamlnode.Map:
		return report.Error(codeInvalid, r.Node.Nearest("kind").FieldRange(), "This AdmissionReview has no `request`. Paste the one that the API server sent, not the response."), true
	case !hasObject && (w.Has("match") || w.Has("rules") || w.Has("spec", "rules")):
		return policyFragment(at), true
	case !hasObject && w.Has("Kind"):
		return report.Error(codeInvalid, w.Get("Kind").HeadRange(), "This manifest has `Kind` for `kind`, and letter case counts.").
			WithFix("Write", "kind", edit.Rename(w.Get("Kind"), "kind")...), true
	case cluster.IsForCLI(r.Node) && r.form == manifest, !hasObject && cluster.HoldsSettings(w):
		return report.Error(codeInvalid, at, "This says something of the cluster, and is no request. Move it to the cluster text."), true
	case !hasObject && (w.Has("apiVersion") || w.Has("metadata") || w.Has("spec")):
		return report.Error(codeInvalid, at, "This manifest has no `kind`. Add one, such as `kind: Pod`."), true
	}
	return report.Problem{}, false
}

func policyFragment(at report.Range) report.Problem {
	return report.Error("policy-in-request", at, "This is part of a policy, in the request editor. Move it to the policy editor, and put a manifest here.")
}

func checkFields(n *yamlnode.Node, known map[string]yamlnode.Kind, owner string) (problems []report.Problem) {
	for _, field := range n.Fields() {
		value := field.Value
		want, isKnown := known[field.Name]
		switch {
		case !isKnown:
			problems = append(problems, unknownField(field, known, owner))
		case value.IsNull():
		case value.Kind() != want:
			problem := report.Error(codeInvalid, value.Range(), "`"+field.Name+"` must be "+want.String()+", and this is "+value.Kind().String()+".")
			if want == yamlnode.List && value.Kind() == yamlnode.String {
				problem = problem.WithFix("Make", "it a list", edit.Replace(value, []*yamlnode.Node{value})...)
			}
			problems = append(problems, problem)
		case want == yamlnode.List:
			if i := slices.IndexFunc(value.Items(), func(item *yamlnode.Node) bool { return item.Kind() != yamlnode.String }); i >= 0 {
				item := value.Items()[i]
				problems = append(problems, report.Error(codeInvalid, item.Range(), "Each item of `"+field.Name+"` must be a string, and this is "+item.Kind().String()+"."))
			}
		}
	}
	return problems
}

func unknownField(field yamlnode.Field, known map[string]yamlnode.Kind, owner string) report.Problem {
	message := report.Code(field.Name) + " is not a field of " + owner + ", so it is ignored."
	problem := report.Warning("unknown-field", field.Value.HeadRange(), message)
	if _, inUserInfo := userInfoFields[field.Name]; inUserInfo {
		problem.Message += " It belongs under `userInfo`."
		return problem
	}
	for _, name := range sortedNames(known) {
		a, b := strings.ToLower(name), strings.ToLower(field.Name)
		if strings.TrimSuffix(a, "s") == strings.TrimSuffix(b, "s") || len(b) > 3 && strings.HasPrefix(a, b) {
			problem.Message += " Did you mean `" + name + "`?"
			return problem.WithFix("Write", name, edit.Rename(field.Value, name)...)
		}
	}
	problem.Message += " The fields are " + strings.Join(sortedNames(known), ", ") + "."
	return problem
}

func (r *Request) checkOperation() []report.Problem {
	written := r.field("operation")
	if written.Str() == "" || slices.Contains(kube.Operations, written.Str()) {
		return nil
	}
	problem := report.Error(codeInvalid, written.Range(), report.Code(written.Str())+" is not an admission operation. Write CREATE, UPDATE, DELETE or CONNECT, in capitals.")
	switch meant := strings.ToUpper(written.Str()); {
	case slices.Contains(kube.Operations, meant):
		problem = problem.WithFix("Write", meant, edit.Replace(written, meant)...)
	case meant == "PATCH":
		problem.Message += " A patch arrives as an UPDATE."
		problem = problem.WithFix("Write", "UPDATE", edit.Replace(written, kube.Update)...)
	case meant == "GET" || meant == "LIST" || meant == "WATCH":
		problem.Message += " Reading never goes through admission."
	}
	return []report.Problem{problem}
}

func (r *Request) checkManifest() (problems []report.Problem) {
	if r.form != manifest {
		return nil
	}
	kind := r.Node.Get("kind")
	if strings.Contains(r.Node.Get("apiVersion").Str(), "kyverno.io/") && strings.HasSuffix(kind.Str(), "Policy") {
		problems = append(problems, report.Warning("policy-in-request", kind.FieldRange(),
			"This is a policy, in the request editor, so it is judged as a request to create that policy. To test its rules, move it to the policy editor."))
	}
	for _, name := range []string{"operation", "userInfo", "namespaceLabels", "subResource", "oldObject", "object", "background"} {
		if value := r.Node.Get(name); value != nil {
			problems = append(problems, report.Warning("unknown-field", value.HeadRange(),
				"Beside a `kind`, `"+name+"` is only a field of the manifest. To describe the request, put the manifest under `object:` and keep `"+name+"` at the top."))
		}
	}
	return problems
}

func (r *Request) checkKind(subject *yamlnode.Node, discovery *kube.Discovery) []report.Problem {
	kind := r.writtenKind(subject)
	at := subject.Nearest("kind").HeadRange()
	if kind.Kind == "" {
		return []report.Problem{report.Error(codeInvalid, at, "The object has no `kind`. Add one, such as `kind: Pod`.")}
	}
	if discovery.ByKind(kind) != nil || kind.Version != "" && r.field("resource").Has("resource") {
		return nil
	}
	var problem report.Problem
	served := lookalike(kind, discovery)
	switch {
	case kind.Version == "":
		problem = report.Error(codeInvalid, at, "The object needs an `apiVersion`, such as `v1` or `apps/v1`.")
	case served == nil:
		return nil
	case served.SubResource != "":
		return []report.Problem{report.Warning("missing-parent", at, "A "+report.Code(kind.Kind)+
			" is sent to a subresource, and without `resource` it is read as a custom kind. Use the short form with `subResource: "+served.SubResource+
			"` and the parent, such as `resource: {group: "+yamlnode.Inline(served.Group)+", version: "+served.Version+", resource: "+served.Name+"}`.")}
	default:
		problem = report.Warning("unserved-kind", subject.Nearest("apiVersion").FieldRange(), "Kubernetes does not serve "+report.Code(kind.String())+
			", so it is read as a custom kind. Did you mean `"+served.String()+"`?")
	}
	if served != nil && served.SubResource == "" {
		edits := edit.Set(subject, []string{"apiVersion"}, served.APIVersion())
		problem = problem.WithFix("Write", served.String(), append(edits, edit.Replace(subject.Get("kind"), served.Kind)...)...)
	}
	return []report.Problem{problem}
}

func (r *Request) checkNamespaceLabels(c *cluster.Cluster) (problems []report.Problem) {
	stored := c.Namespace(r.Namespace.Str()).Get("metadata", "labels")
	for _, label := range r.written.Get("namespaceLabels").Fields() {
		if other := stored.Get(label.Name).Str(); other != "" && other != r.NamespaceLabels().Get(label.Name).Str() {
			problems = append(problems, report.Warning("overridden-label", label.Value.FieldRange(), "In the cluster text, the namespace "+
				report.Code(r.Namespace.Str())+" has "+report.Code(label.Name+": "+other)+". For this request, the value here takes its place.",
			).WithFix("Use", "the cluster's value", edit.Prune(label.Value, r.written)...))
		}
	}
	return problems
}

// lookalike finds the built-in resource that a kind was probably meant to be. A group with a dot
// that Kubernetes does not serve is somebody's own, and can have a kind of any name.
func lookalike(kind kube.GVK, discovery *kube.Discovery) *kube.Resource {
	for _, r := range discovery.All() {
		couldBe := !strings.Contains(kind.Group, ".") || kind.Group == r.Object.Group
		if couldBe && strings.EqualFold(r.Object.Kind, kind.Kind) && (r.SubResource == "" || r.Object != r.GVK) && kube.NewDiscovery().ByKind(r.GVK) != nil {
			return r
		}
	}
	return nil
}

func checkMetadata(metadata *yamlnode.Node) []report.Problem {
	problems := append(cluster.NonStrings(metadata.Get("labels"), "label"), cluster.NonStrings(metadata.Get("annotations"), "annotation")...)
	return append(problems, cluster.NonStrings(yamlnode.Object("name", metadata.Get("name"), "namespace", metadata.Get("namespace")), "field")...)
}
