package pattern

import (
	"slices"
	"strconv"

	"whymatch/engine/internal/base/kubetype"
	"whymatch/engine/internal/base/place"
	"whymatch/engine/internal/base/show"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// clause words one finding.
func clause(f *finding) string {
	switch f.check {
	case checkFields:
		return itemClause(f)
	case checkItems:
		return listClause(f)
	case checkAbsent:
		return absentClause(f)
	case checkCondition:
		return conditionClause(f)
	case checkSome:
		return existenceClause(f)
	case checkForbidden:
		return f.at.Subject() + " has " + report.Code(f.at.Path()) + ", which " + report.Code(f.key) + " forbids"
	case checkEmptyList:
		return "the pattern for " + f.at.String() + " is an empty list, which nothing fits"
	case checkLength:
		return f.at.String() + " has fewer items than the " + strconv.Itoa(f.want.Len()) + " of its pattern"
	case checkSomeShape:
		return report.Code(f.key) + " needs a list of maps, both in the pattern and at " + f.at.String()
	}
	return valueClause(f)
}

func valueClause(f *finding) string {
	if f.check == checkValues {
		return valueClause(&f.parts[0])
	}
	isAbsent := f.at.Node == nil
	if isAbsent && f.ending == fails && (f.check != checkValue || f.want.Str() == "?*") {
		return f.at.Lacking() + ", which the pattern asks for" + whatIsInside(f) + whyNeverThere(f.at)
	}
	if f.check == checkShape {
		return f.at.String() + " is " + f.at.Node.Kind().String() + ", where the pattern has " + f.want.Kind().String()
	}
	want := show.Quote(f.want.Value())
	switch {
	case isAbsent && f.ending == fails:
		return f.at.Lacking() + ", which must fit " + want + whyNeverThere(f.at)
	case isAbsent:
		return f.at.Lacking() + ", and Kyverno takes that for an empty value or zero, which fits " + want
	case f.ending == fails:
		return f.at.String() + " is " + describe(f.at.Node) + ", which does not fit " + want
	}
	return f.at.String() + " is " + describe(f.at.Node) + ", which fits " + want
}

// whatIsInside goes on where the map that is absent is not what the author had in mind.
func whatIsInside(f *finding) string {
	fields := f.want.Fields()
	isRequired := func(field yamlnode.Field) bool { return !AnchorOf(field.Name).isOptional() }
	required := slices.IndexFunc(fields, isRequired)
	switch name := f.at.Name(); {
	case len(fields) > 0 && required < 0:
		return " although all that is in it is optional"
	case required >= 0 && (name == "metadata" || name == "labels" || name == "annotations"):
		field := fields[required]
		path := field.Name
		if inner := field.Value.Fields(); len(inner) > 0 {
			path += "." + inner[0].Name
		}
		return " with " + report.Code(path) + " in it"
	}
	return ""
}

// whyNeverThere is for a field that the object's kind does not have.
func whyNeverThere(at *place.Place) string {
	object := at.Top()
	isInElement := object.Name() != "" // only a trace knows its type
	if isInElement || at.IsTop() || at.IsItem() || at.Holder().Type().Shape != kubetype.Struct || at.Type().IsKnown() {
		return ""
	}
	text := ", but no " + report.Code(object.Node.Get("kind").Str()) + " has such a field"
	holder := at.Holder()
	isOnSecondLevel := holder != object && holder.Holder() == object
	if isOnSecondLevel && object.Field("spec").Field("template").Type().Field(holder.Name()).Field(at.Name()).IsKnown() {
		text += " outside `spec.template`"
	}
	return text
}

func describe(value *yamlnode.Node) string {
	if value.Kind() == yamlnode.Map && value.Len() > 0 {
		return value.Kind().String()
	}
	return show.Quote(value.Value())
}

func itemClause(f *finding) string {
	if f.ending.skips() {
		return f.at.String() + " is passed over"
	}
	return f.at.String() + " must fit"
}

func listClause(f *finding) string {
	if f.ending == fits {
		return f.at.String() + " is empty, so there is no item to check"
	}
	first := f.cause()
	hasAnotherCause := func(item finding) bool { return item.cause().key != first.key }
	switch {
	case f.at.Node.Len() == 1:
		return clause(first)
	case slices.ContainsFunc(f.parts, hasAnotherCause):
		return "the anchors do not all hold for " + f.at.AnyItem()
	}
	return "the anchor " + show.Field(first.key, first.want) + " does not hold for " + f.at.AnyItem()
}

func absentClause(f *finding) string {
	key := report.Code(f.key)
	switch AnchorOf(f.key) {
	case Conditional:
		return "the anchor " + key + " does not hold, since " + f.at.Lacking()
	case Negation:
		return f.at.Lacking() + ", as " + key + " asks"
	}
	if !f.at.Holder().IsTop() || f.at.Owner() != "" {
		key += " is absent from " + f.at.Holder().String()
	} else {
		key += " is absent"
	}
	if f.want.Len() > 0 {
		return key + ", so nothing under it was checked"
	}
	return key + ", so it was not checked"
}

func conditionClause(f *finding) string {
	if f.ending == fits {
		return "the anchor " + show.Field(f.key, f.want) + " holds for " + f.at.Subject()
	}
	return "the anchor " + report.Code(f.key) + " does not hold, since " + clause(f.parts[0].cause())
}

func existenceClause(f *finding) string {
	if f.ending == fits {
		return f.parts[0].at.String() + " fits, and " + report.Code(f.key) + " asks for only one that does"
	}
	return "no item of " + f.at.String() + " fits, and " + report.Code(f.key) + " asks for at least one"
}
