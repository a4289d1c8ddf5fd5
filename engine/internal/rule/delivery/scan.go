package delivery

import (
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/report"
)

// UnreportedLabel keeps a policy or a binding out of reports.
const UnreportedLabel = "reports.kyverno.io/disabled"

// NotScanned is a reason why scans do not run a rule, written at a node.
func NotScanned(at *yamlnode.Node, why string) *report.Step {
	return &report.Step{Kind: report.StepScan, Verdict: report.No, Want: report.Value{At: at.HeadRange()}, Text: why}
}

// IsScanned reports whether scans cover a resource.
func IsScanned(r *kube.Resource) bool { return r.SubResource == "" && r.Watchable && !r.IsEvent() }

// ScanCovers says whether scans take the request's kind to a policy that asks for them.
func (route *Route) ScanCovers(p *policy.Policy) *report.Step {
	settings := route.cluster.Settings
	if off := settings.SwitchedOff(cluster.Reports); off != nil {
		return &report.Step{Kind: report.StepSetting, Verdict: report.No, Want: off.Located("false"), Text: "your Helm values leave the reports controller out, so there are no scans"}
	}
	if !settings.Scans.IsOn() {
		return &report.Step{Kind: report.StepSetting, Verdict: report.No, Want: settings.Scans.Node.Located("false"), Text: "scans are off in " + settings.Scans.From}
	}
	if label := p.Node.Get("metadata", "labels", UnreportedLabel); label != nil && !policy.IsNative(p.Kind) {
		return NotScanned(label, "the policy has the label `"+UnreportedLabel+"`, so scans leave it out")
	}
	resource := route.request.Resource
	step := &report.Step{Kind: report.StepScan, Verdict: report.No, Got: route.request.KindNode().Located(resource.Title())}
	lacking := route.cluster.Lacking(cluster.Access{By: cluster.Reports, Verbs: []string{"list", "watch"}, Group: resource.Group, Resource: resource.Name})
	switch kind := report.Code(resource.Title()); {
	case resource.SubResource != "":
		step.Text = "scans read stored objects, and " + kind + " is a subresource"
	case resource.IsEvent():
		step.Text = "scans never cover Events"
	case !resource.Watchable:
		step.Text = "a " + kind + " cannot be listed and watched, so scans do not cover it"
	case route.HeedsRoles && len(lacking.Verbs) > 0:
		step.Text = lacking.Denial() + ", so scans do not cover a " + kind
		step.Notes = []report.Note{route.cluster.GrantNote(lacking, report.Range{})}
	default:
		step.Verdict = report.Yes
		step.Text = "background scans run this rule on each " + kind + ", with no webhook"
		if settings.ScanSkipsFilters.IsOn() {
			step.Text += " and no filters"
		}
	}
	return step
}

// ScanFilters says whether an object passes resourceFilters in a scan. It is nil if scans skip
// them, as they do by default. Kyverno: checkResourceFilters in pkg/controllers/report/utils/scanner.go.
func (route *Route) ScanFilters() *report.Step {
	flag := route.cluster.Settings.ScanSkipsFilters
	r := route.request
	if flag.IsOn() {
		return nil
	}
	checks := route.resourceFilters(r.ObjectNamespace().Str(), nil)
	for i := range checks {
		if !checks[i].Holds() {
			checks[i].Text += ", and with " + flag.String() + " scans heed the filters"
		}
	}
	return allFilters(checks)
}
