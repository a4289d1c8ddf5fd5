package suite

import "whymatch/engine/report"

var complaints = map[Reason]string{
	ReasonNotFound:      "the policy gives no answer",
	ReasonResourceDiff:  "the object is not the expected one",
	ReasonResourceError: "there is no object to compare with",
	ReasonUnknown:       "the result cannot be told from here",
	ReasonUnsupported:   "whymatch cannot run it",
}

// Clause says how a row ends: "expected `pass`, got `fail`".
func (r Row) Clause() string {
	expected := "expected " + report.Code(r.Want)
	switch {
	case complaints[r.Reason] != "":
		return expected + ", but " + complaints[r.Reason]
	case r.Got == "":
		return expected + ", got no result"
	}
	return expected + ", got " + report.Code(r.Got)
}
