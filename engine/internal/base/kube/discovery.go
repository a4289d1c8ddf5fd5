package kube

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"sync"
)

// Resource is something that the API server serves: a kind, or one of its subresources.
type Resource struct {
	// GVK is the top-level kind, for a subresource too.
	GVK
	// Name is the plural, without the subresource.
	Name        string
	SubResource string
	// Object is the kind that a request carries: Scale for deployments/scale.
	Object     GVK
	Namespaced bool
	Watchable  bool
	// Operations are those that can reach admission. There are none for a read-only resource.
	Operations []string
}

// The operations of an admission request.
const (
	Create  = "CREATE"
	Update  = "UPDATE"
	Delete  = "DELETE"
	Connect = "CONNECT"
)

// Operations lists them all, in the usual order.
var Operations = []string{Create, Update, Delete, Connect}

// Path is the name as a webhook rule spells it: "deployments/scale".
func (r *Resource) Path() string { return withSubResource(r.Name, r.SubResource) }

// Title is the name as a kinds list spells it: "Deployment/scale".
func (r *Resource) Title() string { return withSubResource(r.Kind, r.SubResource) }

func withSubResource(name, subResource string) string {
	if subResource == "" {
		return name
	}
	return name + "/" + subResource
}

// Discovery is the list of what a cluster serves. It remembers what it has found, so it is for one goroutine.
type Discovery struct {
	base   *Discovery
	own    []*Resource
	byKind map[GVK]*Resource
	byPath map[[3]string]*Resource
	found  map[KindSelector][]*Resource
	key    []byte
}

//go:embed resources.tsv
var resourceTable string

var builtIn = sync.OnceValue(func() *Discovery {
	d := (*Discovery)(nil).Extend()
	for line := range strings.Lines(resourceTable) {
		if line[0] == '#' {
			continue
		}
		cell := strings.Split(strings.TrimSuffix(line, "\n"), "\t")
		name, subResource, _ := strings.Cut(cell[2], "/")
		d.index(&Resource{
			GVK: KindOf(cell[0], cell[1]), Name: name, SubResource: subResource, Object: KindOf(cell[3], cell[4]),
			Namespaced: cell[5] == "true", Watchable: cell[6] == "true", Operations: strings.Fields(cell[7]),
		})
	}
	return d
})

// NewDiscovery returns what a fresh cluster with Kyverno serves.
func NewDiscovery() *Discovery { return builtIn().Extend() }

// Extend returns a discovery that can be added to without changing d.
func (d *Discovery) Extend() *Discovery {
	return &Discovery{base: d, byKind: map[GVK]*Resource{}, byPath: map[[3]string]*Resource{}}
}

// Add installs a custom kind or one of its subresources.
func (d *Discovery) Add(kind GVK, name, subResource string, object GVK, namespaced bool) *Resource {
	r := &Resource{GVK: kind, Name: name, SubResource: subResource, Object: object, Namespaced: namespaced, Watchable: true}
	r.Operations = []string{Create, Update, Delete}
	if subResource != "" {
		r.Operations = []string{Update}
	}
	d.index(r)
	d.key = fmt.Appendf(d.key, "%q %q %t\n", kind.String(), r.Path(), namespaced)
	return r
}

func (d *Discovery) index(r *Resource) {
	d.own = append(d.own, r)
	d.found = nil
	if d.ByPath(r.Group, r.Version, r.Path()) == nil {
		d.byPath[[3]string{r.Group, r.Version, r.Path()}] = r
	}
	if r.SubResource == "" && d.ByKind(r.GVK) == nil {
		d.byKind[r.GVK] = r
	}
}

// Key is the same for two discoveries that serve the same things.
func (d *Discovery) Key() string {
	if d == nil {
		return ""
	}
	return d.base.Key() + string(d.key)
}

// ByKind returns the top-level resource of a kind, or nil.
func (d *Discovery) ByKind(kind GVK) *Resource {
	for ; d != nil; d = d.base {
		if r := d.byKind[kind]; r != nil {
			return r
		}
	}
	return nil
}

// ByPath returns the resource with a path such as "pods" or "pods/exec", or nil.
func (d *Discovery) ByPath(group, version, path string) *Resource {
	for ; d != nil; d = d.base {
		if r := d.byPath[[3]string{group, version, path}]; r != nil {
			return r
		}
	}
	return nil
}

// All lists every resource and subresource: the built-in ones first, preferred versions first.
func (d *Discovery) All() []*Resource {
	switch {
	case d == nil:
		return nil
	case len(d.own) == 0:
		return d.base.All()
	case d.base == nil:
		return slices.Clip(d.own)
	}
	return slices.Concat(d.base.All(), d.own)
}

// Named lists the top-level resources whose kind is exactly this.
func (d *Discovery) Named(kind string) []*Resource {
	if HasWildcard(kind) {
		return nil
	}
	return d.Find(KindSelector{"*", "*", kind, ""})
}

// Find lists what Kyverno resolves a kinds entry to. The result is shared, so do not change it.
// Kyverno: findResources in pkg/clients/dclient/discovery.go.
func (d *Discovery) Find(s KindSelector) []*Resource {
	if found, known := d.found[s]; known {
		return found
	}
	all := d.All()
	var parents, found []*Resource
	isPattern := HasWildcard(s.Kind)
	for _, r := range all {
		if (isPattern || r.Kind == s.Kind) && r.SubResource == "" && s.MatchesKind(r.GVK) {
			parents = append(parents, r)
		}
	}
	if s.SubResource == "" || s.Kind == "*" && s.SubResource == "*" {
		found = parents
	}
	if s.SubResource != "" {
		found = append(slices.Clip(found), d.subResources(all, parents, s.SubResource)...)
	}
	if d.found == nil {
		d.found = map[KindSelector][]*Resource{}
	}
	d.found[s] = slices.Clip(found)
	return d.found[s]
}

// subResources goes by the parent's plural alone, as Kyverno does, so a kind also gets the
// subresources of a namesake in another group.
func (d *Discovery) subResources(all, parents []*Resource, pattern string) []*Resource {
	byPlural := map[string][]*Resource{}
	for _, r := range all {
		if r.SubResource != "" && Wildcard(pattern, r.SubResource) &&
			!slices.ContainsFunc(byPlural[r.Name], func(seen *Resource) bool { return seen.SubResource == r.SubResource }) {
			byPlural[r.Name] = append(byPlural[r.Name], r)
		}
	}
	var found []*Resource
	for _, parent := range parents {
		for _, sub := range byPlural[parent.Name] {
			own := d.ByPath(parent.Group, parent.Version, sub.Path())
			if own == nil {
				borrowed := *sub
				borrowed.GVK = parent.GVK
				own = &borrowed
			}
			found = append(found, own)
		}
	}
	return found
}

// Plural guesses a kind's resource name, as Kubernetes' own clients do.
func Plural(kind string) string {
	name := strings.ToLower(kind)
	switch {
	case strings.HasSuffix(name, "endpoints"):
		return name
	case strings.HasSuffix(name, "s"):
		return name + "es"
	case strings.HasSuffix(name, "y"):
		return name[:len(name)-1] + "ies"
	}
	return name + "s"
}
