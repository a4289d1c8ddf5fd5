package main

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"whymatch/engine/suite"
)

// comparison has a line for each row that is not simply the same.
type comparison struct{ differences, unjudged []string }

func compare(results []suite.Result, theirs answer) (c comparison) {
	var ours []suite.Row
	for _, result := range results {
		if result.IsBroken() {
			if !theirs.isBroken {
				c.differences = append(c.differences, fmt.Sprint("only whymatch stops: ", result.Problems))
			}
			return c
		}
		ours = append(ours, result.Rows...)
	}
	left := slices.Clone(theirs.rows)
	for _, own := range ours {
		switch i := slices.IndexFunc(left, func(other row) bool { return isSame(other, own) }); {
		case own.Verdict == suite.Unjudged:
			c.unjudged = append(c.unjudged, describe(own))
		case own.Reason == suite.ReasonNotCompared: // the CLI prints nothing
		case i < 0:
			c.differences = append(c.differences, "only whymatch: "+describe(own))
		default:
			left = slices.Delete(left, i, i+1)
		}
	}
	if theirs.isBroken {
		c.differences = nil
		if c.unjudged == nil {
			c.differences = []string{"only the CLI stops"}
		}
		return c
	}
	for _, other := range left {
		if !slices.ContainsFunc(ours, func(own suite.Row) bool { return accountsFor(own, other) }) {
			c.differences = append(c.differences, fmt.Sprint("only the CLI: ", other))
		}
	}
	return c
}

// accountsFor is true of a row that cannot be judged, and of any beside the `Excluded` that the CLI
// prints for a policy's other round or autogen copy. It also repeats a target's row for each operation.
func accountsFor(own suite.Row, other row) bool {
	if own.Verdict == suite.Unjudged {
		return own.Policy == other.Policy
	}
	return other.Reason == "Excluded" && isAbout(other, own) || own.Written != nil && isSame(other, own)
}

// isSame leaves out the rule of a CEL kind, which has none and to which the CLI gives various names.
func isSame(other row, own suite.Row) bool {
	hasRules := own.Result != nil && (own.Result.PolicyKind == "ClusterPolicy" || own.Result.PolicyKind == "Policy")
	return isAbout(other, own) && other.Reason == own.ReasonText() && (!hasRules || other.Rule == own.Rule)
}

// isAbout knows that the CLI names a generated object by its name alone.
func isAbout(other row, own suite.Row) bool {
	resource := own.Resource.String()
	if own.Written != nil && *own.Written != own.Resource || own.Written != nil && !strings.Contains(strings.Trim(other.Resource, "/"), "/") {
		resource = own.Written.Name
	}
	return other.Policy == own.Policy && path.Clean("/"+other.Resource) == path.Clean("/"+resource)
}

func describe(own suite.Row) string {
	why := own.Detail
	if own.Result != nil {
		why = cmp.Or(why, own.Result.StatusSummary, own.Result.Summary)
	}
	return fmt.Sprintf("{%s %s %s %s} line %d: %s", own.Policy, own.Rule, own.Resource, own.ReasonText(), own.At.Line, why)
}
