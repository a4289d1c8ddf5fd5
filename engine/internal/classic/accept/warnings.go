package accept

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/autogen"
	"whymatch/engine/report"
)

// unwarnedControllers is the one list in the annotation, sorted, that Kyverno does not warn about.
var unwarnedControllers = []string{"cronjob", "daemonset", "deployment", "job", "statefulset"}

// ruleWarnings gives the warnings that `kubectl apply` would print for a rule.
func (c *checker) ruleWarnings(rule *yamlnode.Node) {
	if patch := rule.Get("mutate", "patchesJson6902"); patch != nil && slices.Contains(rule.Get("match", "resources", "kinds").Strings(), "Pod") {
		c.add(warning(codePodsOfControllers, patch.HeadRange(),
			"A JSON patch gets no autogen rules, so it changes the Pods and leaves their controllers as they were. Use `patchStrategicMerge`, or match the controllers."))
	}
	c.someControllers(rule)
	kinds := append(kindsOf(rule.Get("match")), kindsOf(rule.Get("exclude"))...)
	for _, target := range rule.Get("mutate", "targets").Items() {
		kinds = append(kinds, target.Get("kind"))
	}
	names := strings.ToLower(strings.Join(yamlnode.From(kinds).Strings(), " "))
	for _, body := range []*yamlnode.Node{rule.Get("validate").Without("deny"), rule.Get("mutate")} {
		if at := mention(body, "replicas", "replicas"); !at.IsZero() && !strings.Contains(names, "scale") {
			c.add(warning(codeMissingSubresource, at, "Kyverno warns that the rule mentions replicas and matches no scale subresource, so `kubectl scale` and autoscalers go around it. If it should see them, add a rule for `Deployment/scale` or the like."))
		}
		if at := mention(body, "status", ".status"); !at.IsZero() && !strings.Contains(names, "status") {
			c.add(warning(codeMissingSubresource, at, "Kyverno warns that the rule mentions `status` and matches no status subresource, through which that field is written. If it should see those changes, add `Pod/status` or the like to its kinds."))
		}
	}
}

// mention returns the first place that has a key of that name, or some text in a key or a string.
func mention(body *yamlnode.Node, key, part string) (at report.Range) {
	eachText(body, func(text *yamlnode.Node) {
		if i := strings.Index(text.Str(), part); at.IsZero() && i >= 0 {
			at = text.Span(i, i+len(part))
		} else if at.IsZero() && text.Str() == key && text.Parent().Get(key) != nil {
			at = text.Range()
		}
	})
	return at
}

func (c *checker) someControllers(rule *yamlnode.Node) {
	annotation := c.root.Get("metadata", "annotations", autogen.Annotation)
	kinds := kindsOf(rule.Get("match"))
	if annotation == nil || annotation.Str() == "none" || len(kinds) == 0 {
		return
	}
	onlyPods := !slices.ContainsFunc(kinds, func(kind *yamlnode.Node) bool { return kube.BareKind(kind.Str()) != "Pod" })
	if controllers := slices.Sorted(strings.SplitSeq(strings.ToLower(annotation.Str()), ",")); onlyPods && !slices.Equal(controllers, unwarnedControllers) {
		c.add(warning(codePodsOfControllers, annotation.Range(), "A controller that is left out here is not spared: the Pod rule still sees its Pods. To spare them, add a precondition on their `ownerReferences`."))
	}
}
