package partition

import (
	"cmp"
	"slices"

	"whymatch/engine/internal/advice/sample"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/report"
)

// newNamespace is the namespace that no policy has heard of.
const newNamespace = "new-team"

// solver writes requests for one target that meet literals, and differ little from its start.
type solver struct {
	start   sample.Request
	cluster *cluster.Cluster
}

// demands are the literals on one field.
type demands []literal

// fieldOf takes two fields for one where the target has only one value for both.
func (s solver) fieldOf(field report.Field) report.Field {
	isNamespace := s.start.Resource.GVK == kube.Namespace
	switch {
	case isNamespace && field == report.FieldName:
		return report.FieldNamespace
	case isNamespace && field == report.FieldNamespaceLabel:
		return s.fieldOf(report.FieldOldLabel)
	case field == report.FieldOldLabel && s.start.Operation != kube.Update:
		return report.FieldLabel
	}
	return field
}

// on lists the newest first, since that is the one that a candidate is likely to fail.
func (s solver) on(field report.Field, literals []literal) (d demands) {
	for _, l := range slices.Backward(literals) {
		if s.fieldOf(l.Field) == field {
			d = append(d, l)
		}
	}
	return d
}

func (d demands) wanted() (lists [][]string) {
	for _, l := range slices.Backward(d) {
		if l.holds {
			lists = append(lists, l.Values)
		}
	}
	return lists
}

// take is for a field with one value.
func (d demands) take(value string) bool {
	return !slices.ContainsFunc(d, func(l literal) bool { return matches(l.Values, value) != l.holds })
}

// forbid is for a field with many values.
func (d demands) forbid(value string) bool {
	return slices.ContainsFunc(d, func(l literal) bool { return !l.holds && matches(l.Values, value) })
}

// isFeasible reports whether the last literal can hold together with the others, which can.
func (s solver) isFeasible(literals []literal) bool {
	r := s.start
	switch s.fieldOf(literals[len(literals)-1].Field) {
	case report.FieldNamespace, report.FieldNamespaceLabel:
		return s.place(&r, literals)
	case report.FieldName:
		return s.name(&r, literals)
	case report.FieldUsername, report.FieldGroup, report.FieldRole, report.FieldClusterRole:
		return s.place(&r, literals) && s.requester(&r, literals)
	case report.FieldLabel, report.FieldOldLabel, report.FieldAnnotation:
		return s.metadata(&r, literals)
	}
	return true
}

func (s solver) solve(literals []literal) (r sample.Request, ok bool) {
	r = s.start
	r.DryRun = len(s.on(report.FieldDryRun, literals).wanted()) > 0
	ok = s.place(&r, literals) && s.name(&r, literals) && s.requester(&r, literals) && s.metadata(&r, literals)
	return r, ok
}

func (s solver) name(r *sample.Request, literals []literal) (ok bool) {
	d := s.on(report.FieldName, literals)
	r.Name, ok = find([]string{r.Name, "web", sample.Other}, d.wanted(), func(name string) bool { return d.take(name) && kube.IsOrdinaryName(name) })
	return ok
}

// place chooses the namespace. Labels that the cluster text gives it are written over only if nothing else will do.
func (s solver) place(r *sample.Request, literals []literal) bool {
	names, labels := s.on(report.FieldNamespace, literals), s.on(report.FieldNamespaceLabel, literals)
	if !HasNamespace(r.Resource) {
		r.NamespaceLabels = nil
		return names.take("") && labels.wanted() == nil
	}
	usual := []string{r.Namespace, newNamespace}
	for _, mayOverride := range []bool{false, true} {
		name, found := find(usual, names.wanted(), func(name string) (ok bool) {
			if !names.take(name) || !kube.IsDNSLabel(name) {
				return false
			}
			r.NamespaceLabels = nil
			if name == s.start.Namespace {
				r.NamespaceLabels = s.start.NamespaceLabels
			}
			stored := s.cluster.Namespace(name).Get("metadata", "labels")
			r.NamespaceLabels, ok = labels.pairs(r.NamespaceLabels, stored, kube.IsLabelValue)
			return ok && (mayOverride || !slices.ContainsFunc(r.NamespaceLabels.Fields(), func(label yamlnode.Field) bool {
				return stored.Has(label.Name) && stored.Get(label.Name).Str() != label.Value.Str()
			}))
		})
		r.Namespace = name
		if found || labels == nil {
			return found
		}
	}
	return false
}

// HasNamespace is true of a Namespace too, which is its own.
func HasNamespace(r *kube.Resource) bool { return r.Namespaced || r.GVK == kube.Namespace }

func (s solver) metadata(r *sample.Request, literals []literal) bool {
	labels, old, annotations := s.on(report.FieldLabel, literals), s.on(report.FieldOldLabel, literals), s.on(report.FieldAnnotation, literals)
	if r.Resource.Object != r.Resource.GVK { // a Scale has none of its parent's
		return slices.Concat(labels, old, annotations).wanted() == nil
	}
	ok := true
	with := func(object *yamlnode.Node, key string, d demands, isValid func(string) bool) *yamlnode.Node {
		if d == nil {
			return object
		}
		pairs, found := d.pairs(object.Get("metadata", key), nil, isValid)
		ok = ok && found
		return object.WithPath([]string{"metadata", key}, pairs)
	}
	r.Object = with(r.Object, "labels", labels, kube.IsLabelValue)
	r.Object = with(r.Object, "annotations", annotations, func(string) bool { return true })
	before := cmp.Or(r.OldObject, r.Object)
	if after := with(before, "labels", old, kube.IsLabelValue); after.Get("metadata", "labels") != before.Get("metadata", "labels") {
		r.OldObject = after
	}
	return ok
}

// pairs changes labels or annotations until they meet the demands. Those that lie under them can only be written over.
func (d demands) pairs(own, under *yamlnode.Node, isValid func(string) bool) (*yamlnode.Node, bool) {
	forbids := func(key, value string) bool {
		return slices.ContainsFunc(d, func(l literal) bool { return !l.holds && kube.Wildcard(l.Key, key) && matches(l.Values, value) })
	}
	// A value must suit all that is asked of its key by name.
	choose := func(key string, wanted demands) bool {
		wanted = append(wanted, slices.DeleteFunc(slices.Clone(d), func(l literal) bool { return !l.holds || l.Key != key })...)
		value, found := find(nil, wanted.wanted(), func(value string) bool { return wanted.take(value) && !forbids(key, value) && isValid(value) })
		if found {
			own = own.With(key, value)
		}
		return found
	}
	for _, pair := range yamlnode.Merge(under, own).Fields() {
		if !forbids(pair.Name, pair.Value.Str()) {
			continue
		}
		own = own.Without(pair.Name)
		if under.Has(pair.Name) && !choose(pair.Name, nil) {
			return nil, false
		}
	}
	for _, l := range slices.Backward(d) {
		if !l.holds || hasPair(l.Constraint, yamlnode.Merge(under, own)) {
			continue
		}
		isChosen := slices.ContainsFunc(instances(l.Key), func(key string) bool {
			return kube.IsLabelKey(key) && (key == l.Key || !own.Has(key)) && choose(key, demands{l})
		})
		if !isChosen {
			return nil, false
		}
	}
	if own.Len() == 0 {
		return nil, true
	}
	return own, true
}
