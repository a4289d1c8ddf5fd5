package autogen

import (
	"cmp"
	"slices"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/report"
)

// Obstacle is a field that keeps autogen from a rule, or from a whole policy.
type Obstacle struct {
	Node *yamlnode.Node
	// Why is a clause: "the rule `check` has a `selector`".
	Why string
}

func namesPod(kind policy.Kind) bool { return kube.BareKind(kind.Node.Str()) == kube.Pod.Kind }

// Starts reports whether a rule makes autogen run on its policy: it has the bare name of Pod or of a controller.
func Starts(rule *policy.Rule) bool {
	return slices.ContainsFunc(append(rule.Match.Kinds(), rule.Exclude.Kinds()...), func(kind policy.Kind) bool {
		return kind.Node.Str() == kube.Pod.Kind || kube.PodControllers[kind.Node.Str()] != ""
	})
}

// obstacleIn finds what turns autogen off for every rule. Kyverno: CanAutoGen.
func obstacleIn(p *policy.Policy) *Obstacle {
	var spelledOut *yamlnode.Node
	for _, rule := range p.Rules {
		if obstacle := obstacleToAll(rule); obstacle != nil {
			obstacle.Why = "the rule " + report.Code(rule.Name) + " " + obstacle.Why
			return obstacle
		}
		for _, kind := range append(rule.Match.Kinds(), rule.Exclude.Kinds()...) {
			if spelledOut == nil && isPlainPod(kind) {
				spelledOut = kind.Node
			}
		}
	}
	if slices.ContainsFunc(p.Rules, Starts) {
		return nil
	}
	return &Obstacle{spelledOut, "it starts only for the bare spelling `Pod`, and the policy has " + report.Code(spelledOut.Str())}
}

func obstacleToAll(rule *policy.Rule) *Obstacle {
	if slices.Contains(rule.Types, policy.Generate) {
		return &Obstacle{rule.Node.Get("generate"), "is a generate rule"}
	}
	mutate := rule.Node.Get("mutate")
	for _, mutation := range append([]*yamlnode.Node{mutate}, mutate.Get("foreach").Items()...) {
		if patches := mutation.Get("patchesJson6902"); patches.Str() != "" {
			return &Obstacle{patches, "uses `patchesJson6902`"}
		}
	}
	for _, f := range append(rule.Match.Filters(), rule.Exclude.Filters()...) {
		switch {
		case f.Name != nil || f.Names != nil:
			return &Obstacle{cmp.Or(f.Name, f.Names), "selects by name"}
		case f.Selector != nil:
			return &Obstacle{f.Selector, "has a `selector`"}
		case f.Resources.Has("annotations"):
			return &Obstacle{f.Resources.Get("annotations"), "selects by `annotations`"}
		case len(f.Kinds) > 1 && slices.ContainsFunc(f.Kinds, namesPod):
			return &Obstacle{f.Resources.Get("kinds"), "lists another kind beside `Pod`"}
		}
	}
	return nil
}

// ruleObstacle finds what keeps autogen from this rule alone.
func ruleObstacle(rule *policy.Rule) *Obstacle {
	excluded := rule.Exclude.Kinds()
	switch {
	case hasGeneratedName(rule):
		return &Obstacle{rule.Node.Get("name"), "the rule's name starts with `autogen-`"}
	case !slices.ContainsFunc(rule.Match.Kinds(), namesPod):
		return &Obstacle{rule.Match.Node, "the rule does not match `Pod`"}
	case len(excluded) > 0 && !slices.ContainsFunc(excluded, namesPod):
		return &Obstacle{excluded[0].Node, "the rule's `exclude` lists kinds, and `Pod` is not among them"}
	case !hasPortableBody(rule.Node):
		return &Obstacle{cmp.Or(rule.Node.Get("validate"), rule.Node.Get("mutate"), rule.Node), "it cannot rewrite this type of body"}
	}
	return nil
}

func hasPortableBody(rule *yamlnode.Node) bool {
	mutate, validate := rule.Get("mutate"), rule.Get("validate")
	return mutate.Has("patchStrategicMerge") || mutate.Get("foreach").Len() > 0 ||
		validate.Has("pattern") || validate.Has("anyPattern") || validate.Has("deny") || validate.Has("podSecurity") ||
		validate.Get("foreach").Len() > 0 || validate.Get("cel").Len() > 0 || rule.Has("verifyImages")
}
