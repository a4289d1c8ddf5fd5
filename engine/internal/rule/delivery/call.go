package delivery

import (
	"slices"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/internal/input/request"
	"whymatch/engine/internal/rule/selector"
	"whymatch/engine/report"
)

// Conditions evaluates a webhook's matchConditions as the API server does. Failed means that the
// API server refuses the request.
type Conditions func(hook *Hook) report.Step

// Route is one request's way to Kyverno. What it works out is kept for every rule that asks.
type Route struct {
	// Converts is set if an API server is on the way, to convert a request for a webhook.
	Converts bool
	// HeedsRoles is set if Kyverno may do only what its roles allow.
	HeedsRoles bool

	request    *request.Request
	cluster    *cluster.Cluster
	conditions Conditions
	// explain adds the remedies, which take time to write.
	explain bool

	calls     map[*Hook]*report.Step
	converted map[*Hook]*request.Request
	filters   [2]*report.Step
}

// NewRoute prepares to deliver a request.
func NewRoute(r *request.Request, c *cluster.Cluster, conditions Conditions, explain bool) *Route {
	return &Route{
		request: r, cluster: c, conditions: conditions, explain: explain,
		calls: map[*Hook]*report.Step{}, converted: map[*Hook]*request.Request{},
	}
}

// The API server keeps these from every webhook, so that no webhook can lock admission itself.
var admissionKinds = []string{
	"ValidatingWebhookConfiguration", "MutatingWebhookConfiguration", "ValidatingAdmissionPolicy",
	"ValidatingAdmissionPolicyBinding", "MutatingAdmissionPolicy", "MutatingAdmissionPolicyBinding",
}

// MutatingOperations are those that a mutating webhook gets, unless a policy lists others.
var MutatingOperations = []string{kube.Create, kube.Update}

// IsExempt reports whether the API server sends a kind to no webhook at all.
func IsExempt(kind kube.GVK) bool {
	return kind.Group == "admissionregistration.k8s.io" && slices.Contains(admissionKinds, kind.Kind)
}

// Call says whether the API server calls a webhook. Its matchConditions are the last child, and
// are there only if all else holds. The step is shared, so do not change it.
func (route *Route) Call(hook *Hook) *report.Step {
	if step := route.calls[hook]; step != nil {
		return step
	}
	checks := []report.Step{route.rules(hook)}
	if flag := route.cluster.Settings.SparesBootstrap; hook.FailurePolicy == "Fail" && flag.IsOn() && isBootstrap(route.request.Resource) {
		checks = append(checks, report.Step{Kind: report.StepSetting, Verdict: report.No, Want: flag.Node.Located(flag.Text()),
			Text: "with " + flag.String() + ", the API server does not send " + report.Code(route.request.Resource.Name) + " to a webhook that has `failurePolicy: Fail`"})
	}
	if hook.NamespaceSelector.Len() > 0 {
		checks = append(checks, route.namespaceSelector(hook.NamespaceSelector))
	}
	if hook.ObjectSelector.Len() > 0 {
		checks = append(checks, route.objectSelector(hook.ObjectSelector))
	}
	if hook.MatchConditions.Len() > 0 && !slices.ContainsFunc(checks, func(check report.Step) bool { return !check.Holds() }) {
		checks = append(checks, route.conditions(hook))
	}
	step := report.All(report.StepWebhook, "the API server must call the webhook "+report.Code(hook.Name), report.Range{}, checks...)
	route.calls[hook] = &step
	return &step
}

// isBootstrap is true of what a node needs in order to join. Kyverno: pkg/controllers/webhook/bootstrap_exclusion.go.
func isBootstrap(r *kube.Resource) bool {
	return r.Group == "" && r.Name == "nodes" || r.Group == "certificates.k8s.io" && r.Name == "certificatesigningrequests"
}

func (route *Route) rules(hook *Hook) report.Step {
	r := route.request
	resource := report.Code(r.Resource.Path())
	operation := r.Operation.Str()
	step := report.Step{Kind: report.StepWebhookRules, Verdict: report.No, Got: r.KindNode().Located(r.Resource.Path())}
	if IsExempt(r.Kind) {
		step.Text = "the API server never sends a " + report.Code(r.Kind.Kind) + " to any webhook"
		return step
	}
	var covering []*Rule
	for i := range hook.Rules {
		if rule := &hook.Rules[i]; rule.Covers(r) {
			if rule.Takes(operation) {
				step.Verdict = report.Yes
				step.Want = rule.Source.Located(rule.path())
				step.Text = "the webhook's rules take " + report.Code(operation) + " of " + resource
				return step
			}
			covering = append(covering, rule)
		}
	}
	if converted := route.Converted(hook); converted != nil {
		step.Verdict = report.Yes
		step.Text = "the webhook's rules take " + resource + " in " + report.Code(converted.Resource.APIVersion()) + ", to which the API server converts it"
		return step
	}
	if len(covering) == 0 {
		step.Text = "no installed policy puts " + resource + " in the webhook's rules, so the API server does not send it"
		return step
	}
	taken := slices.DeleteFunc(slices.Clone(kube.Operations), func(operation string) bool {
		return !slices.ContainsFunc(covering, func(rule *Rule) bool { return rule.Takes(operation) })
	})
	step.Want = covering[0].Source.Located(report.List(taken))
	step.Got = r.Operation.Located(operation)
	step.Reads = report.FactOperation
	step.Text = "the API server sends " + resource + " to this webhook only on " + report.Join(taken, "and") + ", not on " + report.Code(operation)
	if hook.Mutating && slices.Equal(taken, MutatingOperations) {
		step.Notes = []report.Note{{Code: "default-operations", At: step.Want.At, Text: "A mutate or verifyImages rule that lists no `operations` gets only CREATE and UPDATE."}}
	}
	return step
}

// NamespaceLabels are those that the API server holds against a namespaceSelector. A Namespace that
// is being written is judged by its new ones.
func NamespaceLabels(r *request.Request) (labels selector.Labels, areNew bool) {
	labels = selector.NamespaceLabels(r)
	areNew = r.Resource.Name == "namespaces" && r.Resource.SubResource == "" && (r.Is(kube.Create) || r.Is(kube.Update))
	if areNew {
		labels.Set = r.Labels()
		labels.Near = r.Object.Nearest("metadata", "labels")
	}
	return labels, areNew
}

func (route *Route) namespaceSelector(wanted *yamlnode.Node) report.Step {
	r := route.request
	labels, areNew := NamespaceLabels(r)
	isNamespace := r.Resource.Name == "namespaces" // in any API group
	switch {
	case areNew:
	case isNamespace && r.Namespace == nil:
		return report.Step{Kind: report.StepWebhookNamespaces, Verdict: report.No, Text: "the webhook's `namespaceSelector` needs the labels of a Namespace, and this request names none"}
	case r.Namespace == nil:
		return report.Step{Kind: report.StepWebhookNamespaces, Verdict: report.Yes, Text: "the webhook's `namespaceSelector` does not hold back a cluster-scoped object"}
	}
	return route.selector(report.StepWebhookNamespaces, "namespaceSelector", wanted, labels)
}

// objectSelector takes a request if either of its objects has the labels.
func (route *Route) objectSelector(wanted *yamlnode.Node) (step report.Step) {
	for _, object := range []*yamlnode.Node{route.request.OldObject, route.request.Object} {
		if object != nil && !step.Holds() {
			labels := selector.ObjectLabels("the object", object)
			step = route.selector(report.StepWebhookObjects, "objectSelector", wanted, labels)
		}
	}
	if r := route.request; r.LacksObject || r.LacksOldObject() && !step.Holds() {
		return r.UnknownLabels(report.StepWebhookObjects, wanted)
	}
	return step
}

func (route *Route) selector(kind report.StepKind, key string, wanted *yamlnode.Node, labels selector.Labels) report.Step {
	step := selector.Check(kind, wanted, labels)
	var requirements []*yamlnode.Node
	for _, label := range wanted.Get("matchLabels").Fields() {
		requirements = append(requirements, label.Value)
	}
	requirements = append(requirements, wanted.Get("matchExpressions").Items()...)
	for i := range step.Children {
		check := &step.Children[i]
		if check.Holds() {
			if !requirements[i].IsWritten() {
				check.Reads = 0 // that a default lets a request through is no news
			}
			continue
		}
		check.Text = "the API server does not send it: " + check.Text + " in the webhook's `" + key + "`"
		if route.explain && route.isFromSettings(requirements[i]) {
			value := labels.Set.Get(requirements[i].Get("key").Str()).Str()
			change := route.cluster.WithoutRequirement(key, requirements[i], value)
			check.Notes = route.remedy(cluster.KeyWebhooks, "the webhook's `"+key+"`", "Take", report.Code(check.Want.Text)+" out of the webhook's `"+key+"`", change)
		}
	}
	return step
}

func (route *Route) isFromSettings(requirement *yamlnode.Node) bool {
	return requirement.Range().Source != report.SourcePolicy
}

func (route *Route) remedy(key, what, verb, object string, change cluster.Change) []report.Note {
	note := report.Note{Code: "change-setting", Snippet: change.Snippet(),
		Text: report.Sentence(what+" is from "+route.cluster.Settings.From(key)) + " The Helm value `" + change.HelmValue() + "` changes it."}
	note.Fixes = report.Fixes(verb, object, change.Edits)
	return []report.Note{note}
}

// Weight orders the calls of several webhooks: one that refuses the request decides, then one that
// may, then one that is made.
func Weight(call *report.Step) int {
	return slices.Index([]report.Verdict{report.No, report.Yes, report.Unknown, report.Failed}, call.Verdict)
}
