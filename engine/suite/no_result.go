package suite

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/collect"
	"whymatch/engine/report"
)

// withoutResult is the row of a resource for which the rule has no result.
func (j *judge) withoutResult(x expectation, row Row, own, asked []int) Row {
	rules, records := j.rehearsal.Rules, j.rehearsal.Records[row.Request]
	detail := ""
	switch primary := slices.IndexFunc(asked, func(i int) bool { return !records[i].Result.Secondary }); {
	case len(asked) > 0:
		row = j.behind(row, row.Request, asked[max(primary, 0)])
		row.Rule = x.rule()
	case len(own) > 0:
		detail = "The policy has no rule " + report.Code(x.rule()) + ". It has " + j.nameRules(own) + "."
	case !slices.ContainsFunc(j.policies, func(d document) bool { return d.name() == x.policyName() }):
		detail = "The test has no policy " + report.Code(x.policyName()) + "." + j.namePolicies()
	default:
		detail = "The policy has no rules."
	}
	switch {
	case slices.ContainsFunc(own, func(i int) bool { return !records[i].IsSilent }):
		return row.ending(Met, ReasonExcluded, detail)
	case slices.ContainsFunc(own, func(i int) bool { return rules[i].Refused && !j.dropped[rules[i].Document] }):
		return row.ending(Met, ReasonInvalidPolicy, detail)
	}
	return row.ending(NotMet, ReasonNotFound, detail)
}

// namePolicies is a sentence, if they are few.
func (j *judge) namePolicies() string {
	const mostNamed = 5
	if len(j.policies) == 0 || len(j.policies) > mostNamed {
		return ""
	}
	return " It has " + strings.Join(collect.Map(j.policies, func(d document) string { return report.Code(d.name()) }), ", ") + "."
}

// nameRules lists the written rules among some.
func (j *judge) nameRules(positions []int) string {
	var names []string
	for _, i := range positions {
		if info := j.rehearsal.Rules[i].Info; info.Origin == i {
			names = append(names, report.Code(info.Rule))
		}
	}
	return strings.Join(names, ", ")
}
