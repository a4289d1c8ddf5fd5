package apiserver

import (
	"cmp"

	"whymatch/engine/internal/base/yamlnode"
)

const (
	clusterIP    = "ClusterIP"
	nodePort     = "NodePort"
	loadBalancer = "LoadBalancer"
	externalName = "ExternalName"
)

func defaultService(spec draft) {
	spec.fill("type", clusterIP, "sessionAffinity", "None")
	switch spec.str("sessionAffinity") {
	case "None":
		spec.drop("sessionAffinityConfig")
	case "ClientIP":
		spec.at("sessionAffinityConfig", "clientIP").fill("timeoutSeconds", 3*60*60)
	}
	if isReachableFromOutside(spec.get()) {
		spec.fill("externalTrafficPolicy", "Cluster")
	}
	if spec.str("type") != externalName {
		spec.fill("internalTrafficPolicy", "Cluster")
	}
	if spec.str("type") == loadBalancer {
		spec.fill("allocateLoadBalancerNodePorts", true)
	}
}

func isReachableFromOutside(spec *yamlnode.Node) bool {
	sort := spec.Get("type").Str()
	return sort == nodePort || sort == loadBalancer || sort == clusterIP && spec.Has("externalIPs")
}

func defaultServicePort(port draft) {
	port.fill("protocol", "TCP")
	if target := port.get("targetPort").Value(); target == int64(0) || target == "" {
		port.set("targetPort", port.get("port"))
	}
}

// allocate gives a Service its address and node ports, in a cluster that has only IPv4.
// Kubernetes: pkg/registry/core/service/storage/alloc.go.
func (h handler) allocate(spec draft) {
	if spec.str("type") == externalName {
		return
	}
	held := h.other.Get("spec")
	spec.fill("clusterIP", cmp.Or(spec.get("clusterIPs").Child(0), held.Get("clusterIP"), yamlnode.From(madeUpClusterIP)))
	spec.fill("clusterIPs", []any{spec.get("clusterIP")}, "ipFamilies", held.Get("ipFamilies"), "ipFamilyPolicy", held.Get("ipFamilyPolicy"))
	// A headless Service with no selector needs nothing of the cluster, and so can have both families.
	isUnbound := spec.str("clusterIP") == "None" && !spec.has("selector")
	if isUnbound {
		spec.fill("ipFamilyPolicy", "RequireDualStack")
	}
	spec.fill("ipFamilyPolicy", "SingleStack", "ipFamilies", []string{"IPv4"})
	if isUnbound && spec.str("ipFamilyPolicy") != "SingleStack" {
		spec.at("ipFamilies").include("IPv4")
		spec.at("ipFamilies").include("IPv6")
	}
	allocateNodePorts(spec, held)
}

func allocateNodePorts(spec draft, held *yamlnode.Node) {
	isLoadBalancer := spec.str("type") == loadBalancer
	if isLoadBalancer && spec.str("externalTrafficPolicy") == "Local" {
		spec.fill("healthCheckNodePort", cmp.Or(held.Get("healthCheckNodePort"), yamlnode.From(madeUpNodePort-1)))
	}
	if spec.str("type") != nodePort && (!isLoadBalancer || !spec.get("allocateLoadBalancerNodePorts").BoolOr(true)) {
		return
	}
	heldByName := map[string]*yamlnode.Node{}
	for _, port := range held.Get("ports").Items() {
		heldByName[port.Get("name").Str()] = port.Get("nodePort")
	}
	next := madeUpNodePort
	spec.at("ports").each(func(port draft) {
		port.fill("nodePort", cmp.Or(heldByName[port.str("name")], yamlnode.From(next)))
		next++
	})
}
