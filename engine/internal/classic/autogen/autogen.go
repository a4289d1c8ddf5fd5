// Package autogen makes the rules that Kyverno generates from a Pod rule for Pod controllers.
// Kyverno: pkg/autogen/v1.
package autogen

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/policy"
)

// Annotation chooses the controllers, or turns autogen off with "none".
const Annotation = "pod-policies.kyverno.io/autogen-controllers"

const cronJob = "CronJob"

var allControllers = []string{cronJob, "DaemonSet", "Deployment", "Job", "ReplicaSet", "ReplicationController", "StatefulSet"}

// Generation is what autogen makes of one policy.
type Generation struct {
	// Rules are the written rules, then the generated ones.
	Rules []*policy.Rule

	written     []*policy.Rule
	controllers []string
	off         *Obstacle
	forKind     map[string]map[string]*policy.Rule
}

// Generate runs autogen on a ClusterPolicy or a Policy.
func Generate(p *policy.Policy) *Generation {
	g := &Generation{Rules: p.Rules, written: p.Rules, off: obstacleIn(p), forKind: map[string]map[string]*policy.Rule{}}
	if g.off != nil {
		return g
	}
	g.controllers = allControllers
	if chosen := p.Node.Get("metadata", "annotations", Annotation); chosen != nil {
		g.controllers = slices.Compact(slices.Sorted(strings.SplitSeq(chosen.Str(), ",")))
		if slices.Equal(g.controllers, []string{"none"}) {
			g.off = &Obstacle{chosen, "the annotation `" + Annotation + "` is `none`"}
			g.controllers = nil
			return g
		}
	}
	if generated := g.generate(g.controllers); len(generated) > 0 {
		g.Rules = append(slices.DeleteFunc(slices.Clone(p.Rules), hasGeneratedName), generated...)
	}
	return g
}

func hasGeneratedName(rule *policy.Rule) bool { return strings.HasPrefix(rule.Name, "autogen-") }

func (g *Generation) generate(controllers []string) (generated []*policy.Rule) {
	others := slices.DeleteFunc(slices.Clone(controllers), func(kind string) bool { return kind == cronJob })
	// Kyverno looks for these words anywhere in the list, even inside a longer name.
	list := strings.Join(controllers, ",")
	wantsCronJob := strings.Contains(list, cronJob) || strings.Contains(list, "all")
	for _, rule := range g.written {
		if ruleObstacle(rule) != nil {
			continue
		}
		if strings.Join(others, ",") != "" {
			generated = append(generated, forControllers.rewrite(rule, controllerKinds(others)))
		}
		if wantsCronJob {
			generated = append(generated, forCronJob.rewrite(rule, []string{kube.PodControllers[cronJob]}))
		}
	}
	return generated
}

// controllerKinds keeps custom controllers only if the list has no built-in one.
func controllerKinds(controllers []string) []string {
	if slices.Equal(controllers, []string{"all"}) {
		controllers = allControllers[1:]
	}
	var kinds []string
	for _, name := range controllers {
		if kind := kube.PodControllers[name]; kind != "" {
			kinds = append(kinds, kind)
		}
	}
	if kinds != nil {
		return kinds
	}
	kinds = slices.Clone(controllers)
	if i := slices.Index(kinds, kube.Pod.Kind); i >= 0 {
		kinds[i] = kube.Pod.String()
	}
	return kinds
}

// ForKind returns a generated validate rule as the engine has it for a request, or nil. Validation
// runs autogen again for the request's kind alone, so it can see fewer rules than the policy lists.
func (g *Generation) ForKind(rule *policy.Rule, kind string) *policy.Rule {
	if !slices.Contains(g.controllers, kind) {
		return nil
	}
	if g.forKind[kind] == nil {
		g.forKind[kind] = map[string]*policy.Rule{}
		for _, generated := range slices.Backward(g.generate([]string{kind})) {
			g.forKind[kind][generated.Name] = generated
		}
	}
	return g.forKind[kind][rule.Name]
}

// Off says what keeps autogen from a written rule on Pods, or returns nil if nothing does.
func (g *Generation) Off(rule *policy.Rule) *Obstacle {
	switch {
	case rule.Origin != nil || !slices.ContainsFunc(rule.Match.Kinds(), isPlainPod):
		return nil
	case g.off != nil:
		return g.off
	}
	return ruleObstacle(rule)
}

func isPlainPod(kind policy.Kind) bool { return kind.Kind == kube.Pod.Kind && kind.SubResource == "" }

// Selection shows a generated rule without its body, as YAML.
func Selection(rule *policy.Rule) string {
	n := rule.Node
	return yamlnode.YAML(yamlnode.Object("name", n.Get("name"), "match", n.Get("match"), "exclude", n.Get("exclude"),
		"context", n.Get("context"), "preconditions", n.Get("preconditions"), "celPreconditions", n.Get("celPreconditions")))
}
