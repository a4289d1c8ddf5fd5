package match

import (
	"slices"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/report"
)

func (c *Checker) appendIdentityChecks(checks []report.Step, f *policy.Filter, u use) []report.Step {
	first := len(checks)
	if f.Subjects != nil {
		checks = append(checks, c.budget.Settle(c.subjects(f.Subjects)))
	}
	if f.Roles != nil {
		checks = append(checks, c.roles(report.StepRoles, "Role", f.Roles, c.request.Roles))
	}
	if f.ClusterRoles != nil {
		checks = append(checks, c.roles(report.StepClusterRoles, "ClusterRole", f.ClusterRoles, c.request.ClusterRoles))
	}
	lacking := "a scan has no requester"
	if c.request.LacksRequester {
		lacking = "a test without `userinfo` has no requester"
	}
	for i := first; i < len(checks) && (c.request.Background || c.request.LacksRequester); i++ {
		check := &checks[i]
		check.Reads = 0
		check.Got = c.request.Operation.Located("nobody")
		switch {
		case u == forMatch:
			check.Verdict = report.NotRun
			check.Text = lacking + ", so `match` ignores `" + string(check.Kind) + "`"
		case check.Verdict == report.No:
			check.Text = lacking + " to find in `" + string(check.Kind) + "`"
		}
	}
	return checks
}

// Requester names who asks, for a sentence.
func Requester(username string) string {
	if namespace, name, ok := kube.SplitServiceAccount(username); ok {
		return "the ServiceAccount " + report.Code(namespace+"/"+name)
	}
	return "the user " + report.Code(username)
}

// SubjectTitle is a short name for a subject: "ServiceAccount ci/deployer".
func SubjectTitle(subject *yamlnode.Node) string {
	kind, name := subject.Get("kind").Str(), subject.Get("name").Str()
	if kind == "ServiceAccount" {
		name = subject.Get("namespace").Str() + "/" + name
	}
	return kind + " " + name
}

func (c *Checker) subjects(list *yamlnode.Node) report.Step {
	username, groups := c.request.Username, c.request.Groups
	if c.request.Background {
		username, groups = nil, nil
	}
	who := Requester(username.Str())
	step := report.Step{Kind: report.StepSubjects, Verdict: report.Yes, Reads: report.FactRequester, Got: username.Located(username.Str())}
	titles := make([]string, 0, list.Len())
	for _, subject := range list.Items() {
		pattern := kube.SubjectPattern(subject)
		title := SubjectTitle(subject)
		step.Want = subject.Located(title)
		titles = append(titles, title)
		switch subject.Get("kind").Str() {
		case "User", "ServiceAccount":
			if !c.budget.Matches(pattern, username.Str()) {
				continue
			}
			step.Reads = report.FactRequester
			step.Text = "the requester is " + who + ", which `subjects` names"
			if pattern != username.Str() {
				step.Text = "the requester is " + who + ", which matches " + report.Code(title)
			}
			return step
		case "Group":
			step.Reads |= report.FactGroups
			if i := slices.IndexFunc(groups.Strings(), func(group string) bool { return c.budget.Matches(pattern, group) }); i >= 0 {
				group := groups.Items()[i]
				step.Got = report.Value{Text: report.Shorten(group.Str()), At: group.Range().Or(step.Got.At)}
				step.Text = who + " is in the group " + report.Code(group.Str()) + ", which `subjects` covers"
				return step
			}
		}
	}
	if step.Reads&report.FactGroups != 0 {
		who += " in the groups " + report.Code(report.List(groups.Strings()))
	}
	step.Verdict = report.No
	step.Want = list.Located(report.List(titles))
	step.Text = "the requester, " + who + ", is not in " + report.Code(step.Want.Text)
	return step
}

// Roles are compared exactly, with no wildcards.
func (c *Checker) roles(kind report.StepKind, noun string, list, held *yamlnode.Node) report.Step {
	if c.request.Background {
		held = nil
	}
	wanted, have := report.List(list.Strings()), report.List(held.Strings())
	step := report.Step{Kind: kind, Verdict: report.No, Reads: report.FactRoles, Want: list.Located(wanted), Got: held.Located(have)}
	byName := make(map[string]*yamlnode.Node, held.Len())
	for _, role := range held.Items() {
		byName[role.Str()] = role
	}
	for _, want := range list.Items() {
		if role := byName[want.Str()]; role != nil {
			step.Verdict = report.Yes
			step.Want.At = want.Range()
			step.Got = role.Located(role.Str())
			step.Operands = &report.Operands{Found: role.Str()}
			step.Text = "the requester holds the " + noun + " " + report.Code(role.Str())
			return step
		}
	}
	step.Got.At = step.Got.At.Or(c.request.Username.Range())
	step.Text = "the requester holds no " + noun + " in " + report.Code(wanted)
	if held.Len() > 0 {
		step.Text += ", only " + report.Code(have)
	}
	return step
}
