package validation

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/internal/rule"
	"whymatch/engine/internal/rule/selector"
	"whymatch/engine/report"
)

// mostParams bounds how often one list is run for one request.
const mostParams = 200

// ParamRef asks for the parameters of a policy.
type ParamRef struct {
	// Kind is paramKind and Ref is paramRef. Both are written.
	Kind, Ref *yamlnode.Node
	// Namespace is the request's, or "".
	Namespace string
	// InKyverno is set for validate.cel, which asks the API server for them. A name that is not
	// found is then an error, whatever parameterNotFoundAction says.
	InKyverno bool
}

// Params are the objects that the validations run with, each in turn.
type Params struct {
	// Step holds if the Objects are known, even if there are none. If it fails, its Message is the cluster's.
	Step    report.Step
	Objects []*yamlnode.Node
}

// paramSearch is one look into the cluster text.
type paramSearch struct {
	ParamRef
	state *rule.State
	kind  kube.GVK
	// resource is nil for a kind that nothing defines.
	resource *kube.Resource
	// namespace is the one to look in, or "" for a cluster-scoped kind.
	namespace string
}

// Find looks for the parameters in the cluster text. Kubernetes: CollectParams in
// pkg/admission/plugin/policy/generic/policy_dispatcher.go. Kyverno: the same in pkg/admissionpolicy.
func (p ParamRef) Find(state *rule.State) Params {
	s := paramSearch{ParamRef: p, state: state, kind: kube.KindOf(p.Kind.Get("apiVersion").Str(), p.Kind.Get("kind").Str())}
	s.resource = state.Cluster.ResourceOf(s.kind)
	if state.AsCLI {
		return s.findInCLI()
	}
	if s.resource == nil || s.resource.Namespaced {
		s.namespace = cmp.Or(p.Ref.Get("namespace").Str(), p.Namespace)
	}
	if failure := s.misuse(); failure != nil {
		return Params{Step: *failure}
	}
	stock, isKnown := state.Stored(s.kind)
	objects := slices.DeleteFunc(stock.In(s.namespace), s.leavesOut)
	if !isKnown && s.asksForAny() && (s.name() == "" || len(objects) == 0) {
		step := s.step(report.Unknown, "the parameters are "+s.sought()+", and the Cluster text has no "+s.kind.Kind)
		return Params{Step: s.withRemedy(step, "Only a cluster has the parameters. Paste yours into the Cluster text.")}
	}
	switch denied := s.denied(); {
	case denied != nil:
		return Params{Step: *denied}
	case len(objects) == 0:
		return Params{Step: s.notFound()}
	case len(objects) > mostParams:
		step := s.step(report.Unknown, "")
		step.StopAtLimit("`paramRef` selects more than " + strconv.Itoa(mostParams) + " objects")
		return Params{Step: step}
	default:
		return Params{Step: s.found(objects), Objects: objects}
	}
}

// ParamTitle names a parameter object in a sentence: "the ConfigMap `team-a/limits`".
func ParamTitle(object *yamlnode.Node) string { return "the " + rule.Title(object) }

func (s paramSearch) name() string { return s.Ref.Get("name").Str() }

func (s paramSearch) asksForAny() bool { return s.name() != "" || s.Ref.Has("selector") }

func (s paramSearch) leavesOut(object *yamlnode.Node) bool {
	if s.name() != "" || !s.asksForAny() {
		return object.Get("metadata", "name").Str() != s.name()
	}
	return selector.Check(report.StepSelector, s.Ref.Get("selector"), selector.ObjectLabels("", object)).Verdict != report.Yes
}

func (s paramSearch) step(verdict report.Verdict, text string) report.Step {
	step := report.Step{Kind: report.StepParams, Verdict: verdict, Text: text, Want: report.Value{Text: s.name(), At: s.Ref.HeadRange()}}
	if s.namespace != "" && !s.Ref.Has("namespace") {
		step.Reads = report.FactNamespace
	}
	return step
}

// failure has the words of whoever looks for the parameters.
func (s paramSearch) failure(text, ofKubernetes, ofKyverno string) report.Step {
	step := s.step(report.Failed, text)
	step.Message = ofKubernetes
	if s.InKyverno {
		step.Message = ofKyverno
	}
	return step
}

// misuse finds what fails whatever objects the cluster holds.
func (s paramSearch) misuse() *report.Step {
	const clusterScoped = "paramRef.namespace must not be provided for a cluster-scoped `paramKind`"
	wanted := s.Ref.Get("selector")
	switch fault := selector.Fault(wanted); {
	case s.resource == nil:
	case s.resource.Namespaced && s.namespace == "":
		return new(s.failure("`paramRef` has no `namespace`, and the object is in none, so there is nowhere to look for a "+s.kind.Kind,
			"cannot use namespaced paramRef in policy binding that matches cluster-scoped resources", "can't use namespaced paramRef to match cluster-scoped resources"))
	case !s.resource.Namespaced && s.Ref.Get("namespace").Str() != "":
		return new(s.failure("`paramRef` has a `namespace`, and a "+s.kind.Kind+" is in none", clusterScoped, clusterScoped))
	case s.name() != "" || wanted.IsNull():
	case fault != "":
		return new(s.failure("the `selector` of `paramRef` cannot be applied: "+fault, fault, unparsable))
	case s.InKyverno && !selector.HasTerms(wanted):
		return new(s.failure("Kyverno sends an empty `selector` as `<none>`, which the API server cannot parse", "", unparsable))
	}
	return nil
}

// denied is nil unless Kyverno's own roles keep it from reading the parameters.
func (s paramSearch) denied() *report.Step {
	if !s.InKyverno || !s.asksForAny() {
		return nil
	}
	access := cluster.Access{By: s.state.Reader(), Verbs: []string{"get"}, Group: s.kind.Group, Resource: s.resource.Name, Namespace: s.namespace, Name: s.name()}
	if s.name() == "" {
		access.Verbs = []string{"list"}
	}
	return s.state.Denied(access, s.Kind.HeadRange())
}

// unparsable is the API server's answer to the selectors `<none>` and `<error>`.
const unparsable = "found '<', expected: !, identifier, or 'end of string'"

func (s paramSearch) sought() string {
	switch {
	case s.name() != "":
		return ParamTitle(s.stub())
	case s.namespace != "":
		return "each " + s.kind.Kind + " in " + report.Code(s.namespace) + " that the `selector` selects"
	}
	return "each " + s.kind.Kind + " that the `selector` selects"
}

func (s paramSearch) found(objects []*yamlnode.Node) report.Step {
	step := s.step(report.Yes, "`params` is "+ParamTitle(objects[0]))
	if len(objects) > 1 {
		step.Text = "`params` is each " + s.kind.Kind + " of " + report.Code(report.List(collect.Map(objects, rule.FullName))) + " in turn"
	}
	step.Got = objects[0].Get("metadata", "name").Located(rule.FullName(objects[0]))
	return step
}

func (s paramSearch) notFound() report.Step {
	const denied = "no params found for policy binding with `Deny` parameterNotFoundAction"
	missing := "the parameters are " + s.sought() + ", and the cluster has none"
	if !s.asksForAny() {
		missing = "`paramRef` has no `name` and no `selector`, so there are no parameters"
	}
	step := s.step(report.Yes, missing+"; without `parameterNotFoundAction: Deny`, nothing is checked")
	switch {
	case s.InKyverno && s.name() != "":
		resource := strings.TrimSuffix(s.resource.Name+"."+s.kind.Group, ".")
		step = s.failure(missing+"; for a `name`, Kyverno makes that an error whatever `parameterNotFoundAction` says", "", resource+" "+strconv.Quote(s.name())+" not found")
	case s.Ref.Get("parameterNotFoundAction").Str() == "Deny":
		step = s.failure(missing+"; under `parameterNotFoundAction: Deny` that is an error", denied, "no params found")
	}
	if !s.asksForAny() {
		return step
	}
	return s.withRemedy(step, "The Cluster text is taken to have every "+s.kind.Kind+". If your cluster has these parameters, paste them there.")
}

// stub is an object that the reference would find.
func (s paramSearch) stub() *yamlnode.Node {
	metadata := yamlnode.Object("name", cmp.Or(s.name(), "params"))
	if s.namespace != "" {
		metadata = metadata.With("namespace", s.namespace)
	}
	if labels := s.fittingLabels(); s.name() == "" && labels.Len() > 0 {
		metadata = metadata.With("labels", labels)
	}
	return yamlnode.Object("apiVersion", s.kind.APIVersion(), "kind", s.kind.Kind, "metadata", metadata)
}

func (s paramSearch) fittingLabels() *yamlnode.Node {
	labels := s.Ref.Get("selector", "matchLabels")
	for _, wanted := range s.Ref.Get("selector", "matchExpressions").Items() {
		if operator := wanted.Get("operator").Str(); operator == kube.In || operator == kube.Exists {
			labels = labels.With(wanted.Get("key").Str(), cmp.Or(wanted.Get("values").Child(0).Str(), "any"))
		}
	}
	return labels
}

func (s paramSearch) withRemedy(step report.Step, text string) report.Step {
	if !s.state.Explain {
		return step
	}
	command := "kubectl get " + report.ShellWord(strings.TrimSuffix(strings.ToLower(s.kind.Kind)+"."+s.kind.Group, "."))
	if s.namespace != "" {
		command += " --namespace " + report.ShellWord(s.namespace)
	}
	command += " --output yaml"
	if s.name() != "" {
		command += " -- " + report.ShellWord(s.name())
	}
	step.Notes = []report.Note{{
		Code: "missing-params", At: step.Want.At, Text: text, Command: command,
		Snippet: yamlnode.YAML(s.stub()), Fixes: report.Fixes("Add", "the "+s.kind.Kind, s.state.Cluster.AppendDocument(s.stub())),
	}}
	return step
}
