package podsecurity

import (
	"cmp"
	"slices"
	"strconv"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
)

// Kyverno: ApplyPodSecurityExclusion in pkg/pss/evaluate.go. It checks a part of the Pod once more,
// and for each violation there that the exclusion describes, it strikes one off the whole Pod's list.

// The cost budget's units.
const (
	bytesPerUnit      = 8
	comparisonsInUnit = 8
)

// exclusion is an entry of a rule's `exclude`, or of an exception's `podSecurity`.
type exclusion struct {
	node *yamlnode.Node
	// name reads "entry 1 of `exclude`".
	name           string
	control, field string
	images, values []string
	isUsed         bool
	matcher        kube.Matcher
}

func (j *judgement) exclude(list *yamlnode.Node, owner string) error {
	for i, node := range list.Items() {
		e := &exclusion{
			node: node, name: "entry " + strconv.Itoa(i+1) + " of " + owner,
			control: node.Get("controlName").Str(), field: node.Get("restrictedField").Str(),
			images: node.Get("images").Strings(), values: node.Get("values").Strings(),
		}
		j.exclusions = append(j.exclusions, e)
		for _, f := range j.failures {
			if f.control != e.control || !f.stands() {
				continue
			}
			if err := j.apply(e, f); err != nil {
				return err
			}
		}
	}
	return nil
}

func (j *judgement) apply(e *exclusion, f *failure) error {
	if err := j.Spend(j.pod.size / bytesPerUnit * (1 + len(e.images))); err != nil {
		return err
	}
	again := f.run(e.partOf(j.pod), j.version)
	if again == nil {
		return nil
	}
	for _, found := range again.listed {
		if e.takesField(found) && e.missingValue(found) == "" {
			f.strike(found, e)
		}
		work := e.matcher.Steps + len(f.violations)
		e.matcher.Steps = 0
		if err := j.Spend(1 + work/comparisonsInUnit); err != nil {
			return err
		}
	}
	return nil
}

// partOf is the containers whose images fit, and nothing else. With no `images` it is the Pod with
// one blank container in place of its own.
func (e *exclusion) partOf(p *pod) *pod {
	if len(e.images) == 0 {
		blank := p.spec.get("containers").item(0).holding(yamlnode.Object("name", "fake"))
		blank.container = blank.Node
		return &pod{annotations: p.annotations, spec: p.spec, containers: []field{blank}}
	}
	fitting := slices.DeleteFunc(slices.Clone(p.containers), func(container field) bool { return !e.fits(e.images, container.image()) })
	return &pod{annotations: p.annotations.holding(nil), spec: p.spec.holding(nil), containers: fitting}
}

func (e *exclusion) fits(patterns []string, text string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool { return e.matcher.Match(pattern, text) })
}

func (e *exclusion) takesField(v *violation) bool { return e.field == "" || e.field == v.pattern }

// missingValue returns the first value at fault that `values` does not cover, or "".
func (e *exclusion) missingValue(v *violation) string {
	for _, value := range v.values {
		if len(e.values) > 0 && !e.fits(e.values, value) {
			return cmp.Or(value, `""`)
		}
	}
	return ""
}

// strike pardons one violation of the same field. Kyverno takes the first, whatever its value, and
// moves the last to its place. Its message follows that; the explanation prefers the same value.
func (f *failure) strike(found *violation, e *exclusion) {
	i := slices.IndexFunc(f.listed, func(v *violation) bool { return v.isLike(found) || len(e.images) == 0 && v.pattern == found.pattern })
	if i < 0 {
		return
	}
	struck := f.listed[i]
	last := len(f.listed) - 1
	f.listed[i] = f.listed[last]
	f.listed = f.listed[:last]

	isOpen := func(v *violation) bool { return v.stands() && v.isLike(struck) }
	meant := slices.IndexFunc(f.violations, func(v *violation) bool { return isOpen(v) && slices.Equal(v.values, found.values) })
	if meant < 0 {
		meant = slices.IndexFunc(f.violations, isOpen)
	}
	f.violations[meant].pardonedBy = e
	e.isUsed = true
}

// isLike reports whether two violations are of one field of one container, or of the Pod.
func (v *violation) isLike(other *violation) bool {
	return v.pattern == other.pattern && v.container.Get("name").Str() == other.container.Get("name").Str()
}
