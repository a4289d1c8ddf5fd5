package apiserver

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/quantity"
	"whymatch/engine/internal/base/yamlnode"
)

var computeResources = []string{"cpu", "memory"}

// defaultPodResources completes the resources of the Pod as a whole, if it has any.
func defaultPodResources(spec draft) {
	limits := spec.at("resources", "limits")
	requests := spec.at("resources", "requests")
	if !limits.has() && !requests.has() {
		return
	}
	for _, name := range hugePagesOf(spec.get()) {
		if !requests.has(name) {
			limits.fill(name, totalOf(spec.get(), "limits", name))
		}
	}
	if !limits.has() {
		return
	}
	for _, name := range computeResources {
		requests.fill(name, totalOf(spec.get(), "requests", name))
	}
	requests.fillFrom(limits.get())
}

// A node has only a few sizes of huge page, and each one here costs a pass over the containers.
const mostPageSizes = 8

func hugePagesOf(spec *yamlnode.Node) (names []string) {
	for _, container := range containersOf(spec) {
		for _, limit := range container.Get("resources", "limits").Fields() {
			if strings.HasPrefix(limit.Name, "hugepages-") && len(names) < mostPageSizes && !slices.Contains(names, limit.Name) {
				names = append(names, limit.Name)
			}
		}
	}
	return names
}

func containersOf(spec *yamlnode.Node) []*yamlnode.Node {
	return slices.Concat(spec.Get("initContainers").Items(), spec.Get("containers").Items())
}

// totalOf is the most that the containers take of a resource at one time, or nil if none names it.
// An init container runs beside the sidecars before it, and then ends.
func totalOf(spec *yamlnode.Node, side, name string) (total *yamlnode.Node) {
	running := quantity.FromInt(0)
	peak := running
	for i, container := range containersOf(spec) {
		amount, err := quantity.Parse(container.Get("resources", side, name).Str())
		if err != nil {
			continue
		}
		sum, err := running.Add(amount)
		if err != nil {
			return nil
		}
		if sum.Cmp(peak) > 0 {
			peak = sum
		}
		if i >= len(spec.Get("initContainers").Items()) || container.Get("restartPolicy").Str() == "Always" {
			running = sum
		}
		total = yamlnode.From(peak.String())
	}
	return total
}

// qosClassOf goes by the Pod's own resources if it has them, and else by its containers'.
func qosClassOf(spec *yamlnode.Node) string {
	holders := containersOf(spec)
	if spec.Has("resources") {
		holders = []*yamlnode.Node{spec}
	}
	asksForAny := false
	isGuaranteed := true
	for _, holder := range holders {
		for _, name := range computeResources {
			request := amountOf(holder.Get("resources", "requests", name))
			limit := amountOf(holder.Get("resources", "limits", name))
			asksForAny = asksForAny || request.Sign() > 0 || limit.Sign() > 0
			isGuaranteed = isGuaranteed && limit.Sign() > 0 && limit.Cmp(request) == 0
		}
	}
	switch {
	case !asksForAny:
		return "BestEffort"
	case isGuaranteed:
		return "Guaranteed"
	}
	return "Burstable"
}

func amountOf(n *yamlnode.Node) quantity.Quantity {
	amount, err := quantity.Parse(n.Str())
	if err != nil {
		return quantity.FromInt(0)
	}
	return amount
}
