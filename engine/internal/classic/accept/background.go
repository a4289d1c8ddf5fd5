package accept

import (
	"slices"

	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/lazy"
	"whymatch/engine/internal/base/schema"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/variable"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/report"
)

const lastApplied = "kubectl.kubernetes.io/last-applied-configuration"

// Kyverno: ForbiddenUserVariables in pkg/validation/policy/background.go.
var requesterVariable = lazy.Regexp(`[^.](serviceAccountName(space)?|request.(userInfo|roles|clusterRoles))\b`)

// BackgroundOff returns the edits that set `background: false` in a policy or an exception.
func BackgroundOff(root *yamlnode.Node) []report.Edit {
	spec := root.Get("spec")
	if fields := spec.Fields(); spec.Get("background") == nil && len(fields) > 0 {
		return edit.AddBefore(fields[0].Value, "background", false)
	}
	return edit.Set(spec, []string{"background"}, false)
}

// needsBackgroundFalse refuses something that a background scan cannot do. The reason is a clause.
func needsBackgroundFalse(root *yamlnode.Node, at report.Range, reason string) report.Problem {
	setting := "`background: false` (existing resources then go unreported)"
	if root.Get("kind").Str() == "PolicyException" {
		setting = "`background: false` (existing resources are then reported without the exception)"
	}
	return schema.Refusal(codeNeedsBackgroundFalse, at, reason+", so Kyverno refuses it while `background` is on, as it is by default", "Set `spec.background: false`.").WithFix("Set", setting, BackgroundOff(root)...)
}

// unattended is a reason for which a rule runs with no request behind it. It words the refusal of what needs one.
type unattended func(at report.Range, what string) report.Problem

func inScan(root *yamlnode.Node) unattended {
	return func(at report.Range, what string) report.Problem {
		return needsBackgroundFalse(root, at, what+" needs an admission request and a background scan has none")
	}
}

func onPolicyUpdate(at report.Range, what string) report.Problem {
	return schema.Refusal(codeNeedsRequest, at, what+" needs an admission request, and with `mutateExistingOnPolicyUpdate` the policy also runs without one", "Remove one of the two.")
}

// noRequester refuses all that asks who sent the request.
// Kyverno: containsUserVariables in pkg/validation/policy/background.go.
func (c *checker) noRequester(why unattended) {
	for _, rule := range c.installed {
		for _, filter := range selectionFilters(rule) {
			c.noIdentity(filter, why)
		}
	}
	if slices.ContainsFunc(c.written, func(rule *yamlnode.Node) bool { return rule.Has("mutate", "targets") }) {
		return
	}
	c.eachVariable(func(text *yamlnode.Node, found variable.Match) {
		if name := requesterVariable().FindStringSubmatch(text.Str()[found.Start:found.End]); name != nil && !c.saturated() {
			c.add(why(text.Span(found.Start, found.End), report.Code(name[1])))
		}
	})
}

func (f *findings) noIdentity(filter *yamlnode.Node, why unattended) {
	for _, list := range policy.Identities(filter) {
		f.add(why(list.HeadRange(), report.Code(list.Key().Str())))
	}
}

// eachVariable visits the innermost variables of the whole policy, its annotations included.
func (c *checker) eachVariable(visit func(text *yamlnode.Node, found variable.Match)) {
	annotations := c.root.Get("metadata", "annotations")
	if annotations.Has(lastApplied) {
		annotations = annotations.Without(lastApplied)
	}
	for _, part := range []*yamlnode.Node{annotations, c.spec} {
		eachText(part, func(text *yamlnode.Node) {
			for _, found := range variable.Find(text.Str()) {
				visit(text, found)
			}
		})
	}
}

func (c *checker) hasVariables() (found bool) {
	c.eachVariable(func(*yamlnode.Node, variable.Match) { found = true })
	return found
}
