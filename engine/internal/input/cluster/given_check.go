package cluster

import (
	"slices"

	"whymatch/engine/internal/base/spelling"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// Reader is a policy that Values can be for.
type Reader struct {
	Name  string
	Rules []string
	// Entries are the names of its context entries that take a value.
	Entries []string
}

// CheckGiven warns of the values that none of these policies reads for these resources.
func (c *Cluster) CheckGiven(readers []Reader, resources []string) (problems []report.Problem) {
	idle := func(at report.Range, why string) {
		problems = append(problems, report.Warning(codeNotUsed, at, why+", so this does nothing."))
	}
	checkKeys := func(values *yamlnode.Node, readers []Reader) {
		for _, field := range values.Fields() {
			if !isRead(field.Name, readers) {
				idle(field.Value.HeadRange(), report.Code(field.Name)+" is no part of the request, nor of a context entry that comes from outside")
			}
		}
	}
	for _, values := range c.values {
		checkKeys(values.Get("globalValues"), readers)
		for _, policy := range values.Get("policies").Items() {
			name := policy.Nearest("name")
			own := slices.DeleteFunc(slices.Clone(readers), func(r Reader) bool { return r.Name != name.Str() })
			if len(own) == 0 {
				idle(name.FieldRange(), "The policy text has no policy "+report.Code(name.Str()))
				continue
			}
			for _, resource := range policy.Get("resources").Items() {
				checkKeys(resource.Get("values"), own)
				// A test's values cover all its resources, and the text may have only some.
				name := resource.Nearest("name")
				if meant := spelling.Closest(name.Str(), resources); meant != "" && !slices.Contains(resources, name.Str()) && len(named(policy.Get("resources"), meant)) == 0 {
					idle(name.FieldRange(), "There is a request for "+report.Code(meant)+" and none for "+report.Code(name.Str()))
				}
			}
			for _, rule := range policy.Get("rules").Items() {
				name := rule.Nearest("name")
				if slices.ContainsFunc(own, func(r Reader) bool { return slices.Contains(r.Rules, name.Str()) }) {
					checkKeys(rule.Get("values"), own)
				} else {
					idle(name.FieldRange(), "The policy has no rule "+report.Code(name.Str()))
				}
			}
		}
	}
	return problems
}

func isRead(key string, readers []Reader) bool {
	isOf := func(variable string) bool { return IsKeyOf(key, variable) }
	// A `foreach` has these two.
	return isOf("element") || isOf("elementIndex") || slices.ContainsFunc(builtIns, isOf) ||
		slices.ContainsFunc(readers, func(r Reader) bool { return slices.ContainsFunc(r.Entries, isOf) })
}
