package apiserver

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"whymatch/engine/internal/base/yamlnode"
)

// applyLimitRanges gives containers the namespace's default resources, and says so in an annotation.
func (h handler) applyLimitRanges(pod draft) {
	room := mostDefaultValues
	for _, limitRange := range h.beside("LimitRange") {
		defaults := containerDefaults(decoded(limitRange))
		room -= (1 + defaults.Get("request").Len() + defaults.Get("limit").Len()) * len(containersOf(pod.get("spec")))
		if room < 0 {
			return
		}
		var given []string
		for _, list := range [][2]string{{"containers", "container"}, {"initContainers", "init container"}} {
			pod.at("spec", list[0]).each(func(container draft) {
				for _, side := range []string{"request", "limit"} {
					names := container.at("resources", side+"s").fillFrom(defaults.Get(side))
					slices.Sort(names)
					if names != nil {
						given = append(given, strings.Join(names, ", ")+" "+side+" for "+list[1]+" "+container.str("name"))
					}
				}
			})
		}
		if given != nil {
			pod.at("metadata", "annotations").set("kubernetes.io/limit-ranger", "LimitRanger plugin set: "+strings.Join(given, "; "))
		}
	}
}

func containerDefaults(limitRange *yamlnode.Node) (defaults *yamlnode.Node) {
	for _, limit := range limitRange.Get("spec", "limits").Items() {
		if limit.Get("type").Str() == "Container" {
			defaults = yamlnode.Merge(defaults, yamlnode.Object("request", limit.Get("defaultRequest"), "limit", limit.Get("default")))
		}
	}
	return defaults
}

const (
	tokenVolumePrefix = "kube-api-access-"
	tokenPath         = "/var/run/secrets/kubernetes.io/serviceaccount"
)

// applyServiceAccount takes an account that the cluster text lacks to exist, with nothing set.
func (h handler) applyServiceAccount(pod draft) {
	if pod.has("metadata", "annotations", "kubernetes.io/config.mirror") {
		return
	}
	spec := pod.at("spec")
	nameServiceAccount(spec, cmp.Or(spec.get("serviceAccountName"), yamlnode.From("default")))
	account := withName(h.beside("ServiceAccount"), spec.str("serviceAccountName"))
	spec.fill("imagePullSecrets", account.Get("imagePullSecrets"))
	wantsToken := cmp.Or(spec.get("automountServiceAccountToken"), account.Get("automountServiceAccountToken")).BoolOr(true)
	heldVolume := tokenVolumeOf(h.other.Get("spec"))
	if wantsToken && (heldVolume != "" || !isStored(h.other)) {
		mountToken(spec, cmp.Or(heldVolume, tokenVolumePrefix+madeUpSuffix))
	}
}

func tokenVolumeOf(spec *yamlnode.Node) string {
	for _, volume := range spec.Get("volumes").Items() {
		if name := volume.Get("name").Str(); strings.HasPrefix(name, tokenVolumePrefix) {
			return name
		}
	}
	return ""
}

func mountToken(spec draft, newName string) {
	existing := tokenVolumeOf(spec.get())
	name := cmp.Or(existing, newName)
	isMounted := false
	eachContainer(spec, func(container draft) {
		if find(container.get("volumeMounts"), "mountPath", tokenPath) == nil {
			container.at("volumeMounts").add(yamlnode.Object("name", name, "readOnly", true, "mountPath", tokenPath))
			isMounted = true
		}
	})
	if isMounted && existing == "" {
		spec.at("volumes").add(tokenVolume(name))
	}
}

func tokenVolume(name string) *yamlnode.Node {
	object := yamlnode.Object
	namespaceFile := object("path", "namespace", "fieldRef", object("apiVersion", "v1", "fieldPath", "metadata.namespace"))
	sources := []any{
		object("serviceAccountToken", object("expirationSeconds", 3607, "path", "token")),
		object("configMap", object("name", "kube-root-ca.crt", "items", []any{object("key", "ca.crt", "path", "ca.crt")})),
		object("downwardAPI", object("items", []any{namespaceFile})),
	}
	return object("name", name, "projected", object("sources", sources, "defaultMode", usualFileMode))
}

const usualPreemption = "PreemptLowerPriority"

var systemPriorities = map[string]int{"system-cluster-critical": 2_000_000_000, "system-node-critical": 2_000_001_000}

// applyPriority leaves out the priority of a class that it cannot find.
func (h handler) applyPriority(spec draft) {
	if !spec.has("priorityClassName") {
		spec.fill("priorityClassName", h.defaultPriorityClass())
	}
	class := h.priorityClass(spec.str("priorityClassName"))
	spec.fill("priority", class.Get("value"), "preemptionPolicy", cmp.Or(class.Get("preemptionPolicy"), yamlnode.From(usualPreemption)))
}

func (h handler) priorityClass(name string) *yamlnode.Node {
	if value, isBuiltIn := systemPriorities[name]; isBuiltIn || name == "" {
		return yamlnode.Object("value", value)
	}
	return withName(h.cluster.Objects("PriorityClass"), name)
}

// defaultPriorityClass is the name of the lowest class that is a global default, or nil.
func (h handler) defaultPriorityClass() *yamlnode.Node {
	var lowest *yamlnode.Node
	for _, class := range h.cluster.Objects("PriorityClass") {
		isLower := lowest == nil || integer(class.Get("value")) < integer(lowest.Get("value"))
		if class.Get("globalDefault").BoolOr(false) && isLower {
			lowest = class
		}
	}
	return lowest.Get("metadata", "name")
}

const (
	notReady    = "node.kubernetes.io/not-ready"
	unreachable = "node.kubernetes.io/unreachable"
)

func tolerateLostNodes(spec draft) {
	for _, taint := range []string{notReady, unreachable} {
		covers := func(toleration *yamlnode.Node) bool {
			return cmp.Or(toleration.Get("key").Str(), taint) == taint && cmp.Or(toleration.Get("effect").Str(), "NoExecute") == "NoExecute"
		}
		if !slices.ContainsFunc(spec.get("tolerations").Items(), covers) {
			spec.at("tolerations").add(yamlnode.Object("key", taint, "operator", "Exists", "effect", "NoExecute", "tolerationSeconds", 300))
		}
	}
}

func (h handler) applyRuntimeClass(spec draft) {
	class := withName(h.cluster.Objects("RuntimeClass"), spec.str("runtimeClassName"))
	spec.fill("overhead", class.Get("overhead", "podFixed"))
	spec.at("nodeSelector").fillFrom(class.Get("scheduling", "nodeSelector"))
	wanted := class.Get("scheduling", "tolerations").Items()
	if len(wanted) == 0 {
		return
	}
	isHeld := map[string]bool{}
	for _, toleration := range spec.get("tolerations").Items() {
		isHeld[fmt.Sprint(toleration.Value())] = true
	}
	spec.at("tolerations").add(slices.DeleteFunc(slices.Clone(wanted), func(toleration *yamlnode.Node) bool { return isHeld[fmt.Sprint(toleration.Value())] })...)
}
