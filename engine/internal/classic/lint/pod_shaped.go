package lint

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/kubetype"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

var podShaped = Check{Code: "pod-shaped", Run: findPodShaped}

func findPodShaped(p *pass) {
	s, controller := p.podShapedSite()
	if s == nil {
		return
	}
	template, _ := kube.PodPath(controller.Kind)
	remedy := "Match only `Pod`, and autogen rewrites it for the controllers."
	if s.form == inJSONPatch {
		remedy = "Give the controllers a rule of their own."
	} else if !p.matchesNewPods() {
		remedy = "Move it there, or match `Pod` and let autogen cover the controllers."
	}
	problem := p.Warn(s.at, "The %s is written for a Pod, and runs as it is on a %s, which has %s under `%s.spec`. %s",
		s.form, report.Code(controller.Kind), report.Code(s.name), strings.Join(template, "."), remedy)
	if s.form != inJSONPatch {
		problem.Fix("Match", "only `Pod`", p.onlyPod())
	}
}

// podShapedSite finds a field of a Pod's spec in a body that runs on a controller, and never tells the two apart.
func (p *pass) podShapedSite() (*site, *kube.Resource) {
	b := p.body()
	controller := slices.IndexFunc(b.resources, func(r *kube.Resource) bool { return kube.IsPodController(r.Object) })
	if controller < 0 || p.tellsKindsApart() {
		return nil, nil
	}
	own := kubetype.Of(b.resources[controller].Object).Field("spec")
	for i, s := range b.sites {
		if s.isInSpec() && kubetype.Of(kube.Pod).Field("spec").Field(s.name).IsKnown() && !own.Field(s.name).IsKnown() {
			return &b.sites[i], b.resources[controller]
		}
	}
	return nil, nil
}

func (s site) isInSpec() bool { return !s.isElement && len(s.path) == 2 && s.path[0] == "spec" }

func (p *pass) tellsKindsApart() bool {
	return p.matchesNewPods() && (mentions(p.rule, "kind") || len(kindsOf(filtersOf(p.written.excluded...)...)) > 0 ||
		slices.ContainsFunc(p.body().sites, func(s site) bool { return s.name == "kind" || s.name == "template" }))
}

// onlyPod is the edit that turns autogen on, if what keeps it off is a list of Pod and its controllers.
func (p *pass) onlyPod() []report.Edit {
	if p.obstacle == nil || !listsControllers(p.obstacle.Node) {
		return nil
	}
	return edit.Replace(p.obstacle.Node, []string{kube.Pod.Kind})
}

// listsControllers reports whether a list of kinds has nothing but Pod and its controllers.
func listsControllers(kinds *yamlnode.Node) bool {
	return kinds.Key().Str() == "kinds" && every(kinds.Items(), func(kind *yamlnode.Node) bool {
		_, hasPod := kube.PodPath(kube.BareKind(kind.Str()))
		return hasPod
	})
}
