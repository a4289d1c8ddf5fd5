package lint

import (
	"cmp"
	"slices"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/autogen"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/report"
)

var autogenOff = Check{Code: "autogen-off", Run: findAutogenOff}

func findAutogenOff(p *pass) {
	obstacle := p.obstacle
	// The annotation is a choice, and a rule that a Pod only sets off is not meant for controllers.
	if obstacle == nil || p.root.Get("metadata", "annotations", autogen.Annotation).Str() == "none" || p.isTriggered() || !p.matchesNewPods() || p.controllersByHand {
		return
	}
	at := obstacle.Node.HeadRange()
	rule := p.rule.Range()
	switch ofPod, _ := p.podShapedSite(); {
	case at.Line < rule.Line || at.Line > rule.EndLine:
		say := p.Warn
		if p.ruleType == policy.Mutate { // the Pods are patched all the same
			say = p.Advise
		}
		say(at, "Autogen is off for the whole policy because %s, so %s sees Pods and not the controllers that make them. Put the two in separate policies.",
			obstacle.Why, report.Code(p.rule.Get("name").Str()))
	case ofPod != nil: // pod-shaped says more
	case listsControllers(obstacle.Node):
		p.Advise(at, "Autogen is off because %s, so the rule runs as it is written on the controllers in the list, and not on the others. With only `Pod` there, autogen covers them all.", obstacle.Why)
	case p.ruleType == policy.Mutate: // the Pods are patched, which is what the rule says
	default:
		p.Advise(at, "Autogen is off because %s, so the rule sees Pods and not the controllers that make them. %s", obstacle.Why, autogenRemedy(obstacle.Node))
	}
}

// obstacleTo prefers the rule's own obstacle, which would stay if the other rules were moved away.
func obstacleTo(rule *policy.Rule, in *policy.Policy, generation *autogen.Generation) *autogen.Obstacle {
	shared := generation.Off(rule)
	if shared == nil {
		return nil
	}
	alone := *in
	alone.Rules = []*policy.Rule{rule}
	return cmp.Or(autogen.Generate(&alone).Off(rule), shared)
}

func autogenRemedy(obstacle *yamlnode.Node) string {
	switch obstacle.Key().Str() {
	case "name", "names", "selector", "annotations":
		return "To cover them, test this in a precondition instead."
	case "kinds":
		return "To cover them, give the other kinds an entry of their own."
	}
	return "To cover them, change this or write a rule for the controllers."
}

// matchesNewPods reports whether the rule names Pods and may see one being created.
func (p *pass) matchesNewPods() bool {
	return slices.ContainsFunc(p.written.matched, func(matched part) bool {
		return slices.ContainsFunc(kindsOf(matched.filters...), isPod) && matched.allows(kube.Create)
	})
}

func isPod(kind *yamlnode.Node) bool {
	parsed := kube.ParseKind(kind.Str())
	return parsed.Kind == kube.Pod.Kind && parsed.SubResource == ""
}

// coversControllers reports whether a rule names the two controllers that matter most by itself.
func coversControllers(rule *policy.Rule) bool {
	names := func(controller string) bool {
		return slices.ContainsFunc(rule.Match.Kinds(), func(kind policy.Kind) bool { return kind.Kind == controller })
	}
	return names("Deployment") && names("StatefulSet")
}
