package suite

import (
	"slices"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/report"
)

// readObjects reads one of the manifest's lists of resources. Only the first item can be a folder,
// and only that one must be there. Kyverno: cmd/cli/kubectl-kyverno/utils/common.
func (t *test) readObjects(field string) (objects []document) {
	named := t.named(field)
	if len(named) == 0 {
		return nil
	}
	first := t.path(named[0])
	names, isFolder, err := t.files.List(first)
	if err != nil {
		t.fail(codeUnreadable, t.placeOf(named[0]), unreadable(first, err))
		return nil
	}
	if !isFolder {
		for _, item := range named {
			objects = append(objects, t.objectsIn(t.path(item), t.placeOf(item))...)
		}
		return objects
	}
	for _, item := range named[1:] {
		t.warn(t.placeOf(item), "`kyverno test` passes over "+report.Code(item.Str())+", because the list starts with a folder.")
	}
	for _, name := range slices.DeleteFunc(names, func(name string) bool { return !isYAML(name) }) {
		objects = append(objects, t.objectsIn(beside(first+"/", name), t.placeOf(named[0]))...)
	}
	return objects
}

func (r *reader) objectsIn(file string, namedAt Place) []document {
	text, err := r.files.Read(file)
	if err != nil {
		r.warn(namedAt, unreadable(file, err)+" `kyverno test` goes on without it.")
		return nil
	}
	objects := r.parseObjects(file, text)
	r.refuseLists(objects)
	return objects
}

// parseObjects takes a List for one object, as the CLI does. One without `items` is in nothing's way.
func (r *reader) parseObjects(file, text string) []document {
	isHollow := func(d document) bool { return d.kind() == "List" && !d.hasItems() }
	objects := slices.DeleteFunc(documentsOf(file, r.parse(file, text).Written), isHollow)
	for _, d := range objects {
		if d.kind() == "" || d.node.Get("apiVersion").Str() == "" {
			r.fail(codeInvalid, d.place(), "A resource needs an `apiVersion` and a `kind`.")
		}
	}
	return objects
}

// refuseLists is for the objects that the CLI puts in its fake cluster, which takes any with `items` for a list.
func (r *reader) refuseLists(objects []document) {
	for _, d := range objects {
		if d.hasItems() {
			r.fail(codeCrash, d.place(), "`kyverno test` v1.19.1 crashes on a List, and on any other resource with `items`. Make each item a document of its own.")
		}
	}
}

func (d document) hasItems() bool { return d.node.Get("items").Kind() == yamlnode.List }

// withoutDuplicates keeps the first of the resources that differ in their version at most.
func (r *reader) withoutDuplicates(resources []document) []document {
	seen := map[Resource]bool{}
	return slices.DeleteFunc(resources, func(d document) bool {
		key := d.resource()
		key.APIVersion = kube.KindOf(key.APIVersion, "").Group
		isDuplicate := seen[key]
		seen[key] = true
		if isDuplicate {
			r.warn(d.place(), "The test already has the "+report.Code(key.Title())+", so `kyverno test` passes over this one.")
		}
		return isDuplicate
	})
}

// resource names an object of a file, as the CLI loads it.
func (d document) resource() Resource { return resourceOf(cluster.LoadedByCLI(d.node)) }

func resourceOf(object *yamlnode.Node) Resource {
	metadata := object.Get("metadata")
	return Resource{object.Get("apiVersion").Str(), object.Get("kind").Str(), metadata.Get("namespace").Str(), metadata.Get("name").Str()}
}
