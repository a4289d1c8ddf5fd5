package sketch

import (
	"cmp"
	"strconv"
	"strings"
)

// object writes the manifest that a request carries: small, but one that a cluster would take.
func (r *Request) object(t target) string {
	metadata := line("name", t.name) + line("namespace", t.namespace)
	switch t.subresource {
	case "exec":
		return "apiVersion: v1\nkind: PodExecOptions\ncontainer: app\ncommand: [sh]\n"
	case "portforward":
		return "apiVersion: v1\nkind: PodPortForwardOptions\nports: [5432]\n"
	case "scale":
		return document("autoscaling/v1", "Scale", metadata, "spec:\n"+indent(r.replicas()))
	case "eviction":
		return document("policy/v1", "Eviction", metadata, "")
	}
	metadata += line("labels", flow(&r.Labels)) + line("annotations", flow(&r.Annotations))
	content := strings.ReplaceAll(r.content(t), shortDigest, wholeDigest)
	return document(cmp.Or(r.APIVersion, apiVersionOf(t.kind)), t.kind, metadata, content)
}

// A sketch and its title cut an image's digest short. The object needs all 64 digits.
const (
	shortDigest = "@sha256:…"
	wholeDigest = "@sha256:7c1e5a90d3b846f2a0c9e47b15d8f3260b9a4ce1d7f05832c6e9ab4107d2f58e"
)

func apiVersionOf(kind string) string {
	switch kind {
	case "Deployment", "StatefulSet", "DaemonSet", "ReplicaSet":
		return "apps/v1"
	case "Job", "CronJob":
		return "batch/v1"
	case "Ingress", "NetworkPolicy":
		return "networking.k8s.io/v1"
	case "Role", "ClusterRole", "RoleBinding", "ClusterRoleBinding":
		return "rbac.authorization.k8s.io/v1"
	}
	return "v1"
}

// resourceOf names the parent of a subresource, which is a Pod or a kind of the group apps.
func resourceOf(kind string) string {
	group := "apps"
	if kind == "Pod" {
		group = `""`
	}
	return "{group: " + group + ", version: v1, resource: " + strings.ToLower(kind) + "s}"
}

func (r *Request) content(t target) string {
	if !r.Content.IsZero() {
		return fields(&r.Content)
	}
	spec := ""
	switch t.kind {
	case "ConfigMap":
		return "data: {mode: standard}\n"
	case "Secret":
		return "type: Opaque\n"
	case "Event":
		return "reason: Started\ninvolvedObject: {kind: Pod, name: web, namespace: " + t.namespace + "}\n"
	case "Pod":
		spec = r.containers()
	case "Deployment", "StatefulSet", "ReplicaSet":
		spec = r.replicas() + r.selectedPods(t.name)
	case "DaemonSet":
		spec = r.selectedPods(t.name)
	case "Job":
		spec = r.job()
	case "CronJob":
		spec = "schedule: \"0 3 * * *\"\njobTemplate:\n  spec:\n" + indent(indent(r.job()))
	case "Service":
		spec = line("type", cmp.Or(r.Type, "ClusterIP")) + "ports: [{port: 80}]\n"
	case "Ingress":
		spec = "defaultBackend:\n  service: {name: " + t.name + ", port: {number: 80}}\n"
	default:
		return ""
	}
	return "spec:\n" + indent(spec)
}

// noReplicas leaves the field to the API server.
const noReplicas = "unset"

func (r *Request) replicas() string {
	if r.Replicas == noReplicas {
		return ""
	}
	return line("replicas", cmp.Or(r.Replicas, "2"))
}

func (r *Request) containers() string {
	if !r.Pod.IsZero() {
		return fields(&r.Pod)
	}
	container := "name: app\n" + line("image", cmp.Or(r.Image, "nginx:1.27"))
	if r.CPU != "" {
		container += "resources: {requests: {cpu: " + strconv.Quote(r.CPU) + "}}\n"
	}
	return r.initContainers() + "containers:\n" + item(container)
}

func (r *Request) initContainers() string {
	if r.InitImage == "" {
		return ""
	}
	return "initContainers:\n" + item("name: setup\n"+line("image", r.InitImage))
}

func (r *Request) selectedPods(app string) string {
	labels := "{app: " + app + "}"
	return "selector: {matchLabels: " + labels + "}\ntemplate:\n" +
		indent("metadata: {labels: "+labels+"}\nspec:\n"+indent(r.containers()))
}

func (r *Request) job() string {
	return "template:\n  spec:\n" + indent(indent("restartPolicy: Never\n"+r.containers()))
}
