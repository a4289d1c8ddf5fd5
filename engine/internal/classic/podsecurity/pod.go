package podsecurity

import (
	"slices"
	"strconv"

	"whymatch/engine/internal/base/place"
	"whymatch/engine/internal/base/yamlnode"
)

// pod is a Pod, or a controller's template.
type pod struct {
	annotations, spec field
	// containers are those of all three lists, in the order of Kyverno's messages.
	containers []field
	// size is about the Pod's bytes as JSON.
	size int
}

// field is a place in a Pod.
type field struct {
	*place.Place
	// path reads `spec.containers[0].image`, also in a controller.
	path string
	// container is nil for a field of the Pod itself.
	container *yamlnode.Node
}

// readPod takes the path from the object to the Pod.
func readPod(object *yamlnode.Node, path []string) (*pod, error) {
	metadata := topField(object, path, "metadata")
	// For a CronJob, Kyverno takes the metadata of the Job's template for the Pod's.
	if slices.Contains(path, "jobTemplate") {
		metadata = topField(object, []string{"spec", "jobTemplate"}, "metadata")
	}
	spec := topField(object, path, "spec")

	var d decoder
	p := &pod{annotations: d.top(metadata).get("annotations"), spec: spec, size: object.Get(path...).Size()}
	if spec.Node.Kind() == yamlnode.Map {
		p.spec = d.top(spec)
	}
	for _, list := range []string{"initContainers", "containers", "ephemeralContainers"} {
		for _, container := range p.spec.get(list).items() {
			container.container = container.Node
			p.containers = append(p.containers, container)
		}
	}
	return p, d.err
}

func topField(object *yamlnode.Node, path []string, name string) field {
	at := place.Object(object)
	for _, step := range path {
		at = at.Field(step)
	}
	return field{Place: at.Field(name), path: name}
}

func (p *pod) isWindows() bool { return p.spec.Node.Get("os", "name").Str() == "windows" }

// inContainers is one field of each container's `securityContext`.
func (p *pod) inContainers(path ...string) (fields []field) {
	for _, container := range p.containers {
		fields = append(fields, container.get("securityContext").get(path...))
	}
	return fields
}

// everywhere is one field of the Pod's `securityContext`, and then of each container's.
func (p *pod) everywhere(path ...string) []field {
	return append([]field{p.spec.get("securityContext").get(path...)}, p.inContainers(path...)...)
}

func (f field) get(path ...string) field {
	for _, name := range path {
		f.Place = f.Field(name)
		f.path += "." + name
	}
	return f
}

// entry leads into a map whose keys are the user's.
func (f field) entry(key string) field {
	return field{f.Field(key), f.path + "[" + key + "]", f.container}
}

func (f field) item(index int) field {
	return field{f.Item(index), f.path + "[" + strconv.Itoa(index) + "]", f.container}
}

func (f field) items() (items []field) {
	for i := range f.Node.Items() {
		items = append(items, f.item(i))
	}
	return items
}

func (f field) holding(node *yamlnode.Node) field {
	f.Place = f.Holding(node)
	return f
}

// image is that of the container which the field is in.
func (f field) image() string { return f.container.Get("image").Str() }

func (f field) isSet() bool { return !f.Node.IsNull() }

// text is a scalar's value as an exclusion's `values` spell it, and "" for an absent field.
func (f field) text() string {
	if f.isSet() && f.Node.Kind() != yamlnode.String {
		return yamlnode.JSON(f.Node)
	}
	return f.Node.Str()
}
