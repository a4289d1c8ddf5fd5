package podsecurity

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"whymatch/engine/internal/base/place"
	"whymatch/engine/internal/base/yamlnode"
)

var containerLists = []string{"initContainers", "containers", "ephemeralContainers"}

// pod is a Pod, or a controller's template.
type pod struct {
	corev1.PodTemplateSpec
	object *yamlnode.Node
	// path leads from the object to node.
	path []string
	node *yamlnode.Node
}

// readPod decodes only what the checks read. That leaves out every quantity, whose parser has no limit.
func readPod(object *yamlnode.Node, path []string) (*pod, error) {
	p := &pod{object: object, path: path, node: object.Get(path...)}
	written := p.node.Get("spec")
	spec := only(written, "os", "hostNetwork", "hostPID", "hostIPC", "securityContext")
	spec = spec.With("volumes", eachItem(written.Get("volumes"), bareVolume))
	for _, list := range containerLists {
		spec = spec.With(list, eachItem(written.Get(list), bareContainer))
	}
	bare := yamlnode.Object("metadata", only(p.place([]any{"metadata"}).Node, "annotations"), "spec", spec)
	return p, json.Unmarshal([]byte(yamlnode.JSON(bare)), &p.PodTemplateSpec)
}

// only keeps some fields of a map. Any other value stays, for the decoder to refuse.
func only(node *yamlnode.Node, names ...string) *yamlnode.Node {
	if node.Kind() != yamlnode.Map {
		return node
	}
	return node.WithFields(slices.DeleteFunc(slices.Clone(node.Fields()), func(f yamlnode.Field) bool { return !slices.Contains(names, f.Name) }))
}

func eachItem(list *yamlnode.Node, change func(*yamlnode.Node) *yamlnode.Node) *yamlnode.Node {
	if list.Kind() != yamlnode.List {
		return list
	}
	return list.MapItems(change)
}

func bareContainer(container *yamlnode.Node) *yamlnode.Node {
	return only(container, "name", "image", "ports", "securityContext", "livenessProbe", "readinessProbe", "startupProbe", "lifecycle")
}

func bareVolume(volume *yamlnode.Node) *yamlnode.Node {
	if volume.Kind() != yamlnode.Map {
		return volume
	}
	sources := slices.Clone(volume.Fields())
	for i := range sources {
		sources[i].Value = only(sources[i].Value, "path")
	}
	return volume.WithFields(sources)
}

// place follows a path from the Pod's top.
func (p *pod) place(path []any) *place.Place {
	place := place.Object(p.object)
	for _, step := range p.fromObject(path) {
		if index, isIndex := step.(int); isIndex {
			place = place.Item(index)
		} else {
			place = place.Field(step.(string))
		}
	}
	return place
}

func (p *pod) fromObject(path []any) (whole []any) {
	top := p.path
	// For a CronJob, Kyverno takes the metadata of the Job's template for the Pod's.
	if path[0] == "metadata" && slices.Contains(top, "jobTemplate") {
		top = []string{"spec", "jobTemplate"}
	}
	for _, name := range top {
		whole = append(whole, name)
	}
	return append(whole, path...)
}

// parsePath reads the library's `spec.containers[0].name` and `metadata.annotations[KEY]`.
func parsePath(field string) (path []any) {
	if key, isAnnotation := strings.CutPrefix(field, "metadata.annotations["); isAnnotation {
		return []any{"metadata", "annotations", strings.TrimSuffix(key, "]")}
	}
	for _, step := range strings.FieldsFunc(field, func(r rune) bool { return strings.ContainsRune(".[]", r) }) {
		if index, err := strconv.Atoi(step); err == nil {
			path = append(path, index)
		} else {
			path = append(path, step)
		}
	}
	return path
}

// containerAt returns the container that a path leads into, or nil.
func containerAt(spec *corev1.PodSpec, path []any) *corev1.Container {
	switch path[1] {
	case "containers":
		return &spec.Containers[path[2].(int)]
	case "initContainers":
		return &spec.InitContainers[path[2].(int)]
	case "ephemeralContainers":
		return (*corev1.Container)(&spec.EphemeralContainers[path[2].(int)].EphemeralContainerCommon)
	}
	return nil
}
