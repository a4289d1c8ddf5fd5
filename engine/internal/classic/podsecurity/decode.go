package podsecurity

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/kubetype"
	"whymatch/engine/internal/base/yamlnode"
)

// Kyverno reads the object into Go's types with encoding/json, which refuses a value of the wrong type
// and takes a key in any case. Kyverno: getSpec in pkg/engine/handlers/validation/validate_pss.go.

var containerFields = []string{"name", "image", "ports", "securityContext", "livenessProbe", "readinessProbe", "startupProbe", "lifecycle"}

// fieldsRead has the structs of which the checks read only a part. The rest is not decoded.
var fieldsRead = map[string][]string{
	"meta.k8s.io/v1/ObjectMeta": {"annotations"},
	"v1/PodSpec":                {"os", "hostNetwork", "hostPID", "hostIPC", "securityContext", "volumes", "initContainers", "containers", "ephemeralContainers"},
	"v1/Container":              containerFields,
	"v1/EphemeralContainer":     containerFields,
}

type decoder struct {
	// way has the struct fields that lead to the value at hand.
	way []member
	// err is about the first value of a wrong type.
	err error
}

// member is a field of a struct, such as `hostPID` of "v1/PodSpec".
type member struct{ of, name string }

func podType() *kubetype.Type { return kubetype.Of(kube.Pod) }

// top decodes a Pod's `metadata` or `spec`.
func (d *decoder) top(f field) field {
	d.way = []member{{"v1/PodTemplateSpec", f.path}}
	return f.holding(d.value(f.Node, nil, podType().Field(f.path)))
}

// value returns the same node, unless a key in it has to change its case. A struct is laid over
// what an earlier spelling of its key has given.
func (d *decoder) value(n, earlier *yamlnode.Node, t *kubetype.Type) *yamlnode.Node {
	switch {
	case n.IsNull():
	case n.Kind() == yamlnode.Map && t.Shape == kubetype.Struct:
		return d.structure(n, earlier, t)
	case n.Kind() == yamlnode.Map && t.Shape == kubetype.Map:
		for _, entry := range sortedFields(n) {
			d.value(entry.Value, nil, t.Field(entry.Name))
		}
	case n.Kind() == yamlnode.List && t.Shape == kubetype.List:
		items := collect.Map(n.Items(), func(item *yamlnode.Node) *yamlnode.Node { return d.value(item, nil, t.Item()) })
		if !slices.Equal(items, n.Items()) {
			return n.Derive(items)
		}
	case d.err == nil && !d.fits(n, t):
		d.err = misfit(n, t, d.way)
	}
	return n
}

func (d *decoder) structure(n, earlier *yamlnode.Node, t *kubetype.Type) *yamlnode.Node {
	taken := map[string]*yamlnode.Node{}
	isAsWritten := earlier == nil
	for _, written := range sortedFields(n) {
		name := d.nameOf(written.Name, t)
		if name == "" {
			continue
		}
		d.way = append(d.way, member{t.Name, name})
		taken[name] = d.value(written.Value, cmp.Or(taken[name], earlier.Get(name)), t.Field(name))
		d.way = d.way[:len(d.way)-1]
		isAsWritten = isAsWritten && name == written.Name && taken[name] == written.Value
	}
	if isAsWritten {
		return n
	}
	return n.WithFields(collect.Map(t.Fields(), func(f kubetype.Field) yamlnode.Field {
		return yamlnode.Field{Name: f.Name, Value: cmp.Or(taken[f.Name], earlier.Get(f.Name))}
	}))
}

// nameOf returns the field that a key stands for, or "" if the checks do not read it.
func (d *decoder) nameOf(key string, t *kubetype.Type) string {
	read, isPartlyRead := fieldsRead[t.Name]
	if d.way[len(d.way)-1].of == "v1/Volume" {
		read, isPartlyRead = []string{"path"}, true
	}
	if isPartlyRead && !slices.Contains(read, key) {
		return ""
	}
	for _, known := range t.Fields() {
		if strings.EqualFold(known.Name, key) {
			return known.Name
		}
	}
	return ""
}

// fits reports whether a value is a scalar of the type.
func (d *decoder) fits(n *yamlnode.Node, t *kubetype.Type) bool {
	switch n.Kind() {
	case yamlnode.String:
		return t.Shape == kubetype.String || t.Shape == kubetype.IntOrString
	case yamlnode.Bool:
		return t.Shape == kubetype.Bool
	case yamlnode.Number:
		_, err := strconv.ParseInt(yamlnode.JSON(n), 10, bitsOf(d.way[len(d.way)-1]))
		return takesNumber(t) && err == nil
	default:
		return false
	}
}

func takesNumber(t *kubetype.Type) bool {
	return t.Shape == kubetype.Int || t.Shape == kubetype.IntOrString
}

// sortedFields has the order of the JSON that Kyverno decodes.
func sortedFields(n *yamlnode.Node) []yamlnode.Field {
	fields := slices.Clone(n.Fields())
	collect.Sort(fields, func(a, b yamlnode.Field) int { return strings.Compare(a.Name, b.Name) })
	return fields
}
