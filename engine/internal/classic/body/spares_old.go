package body

// SparesOldViolation reports whether an UPDATE gets through with a violation that the old object has
// too. Where it does not and the rule does not say so, there is a clause with the reason.
func (run Run) SparesOldViolation() (spares bool, whyNot string) {
	v := &validation{Run: run, body: run.Rule.Node.Get("validate")}
	switch {
	case v.body.Get("cel").Len() > 0:
		return false, "`validate.cel` does not look at `allowExistingViolations`"
	case !v.body.Get("allowExistingViolations").BoolOr(true), v.body.Has("manifests"):
		return false, ""
	case !v.allowsOldViolation():
		return false, "`allowExistingViolations` does not hold where only an override makes the action `Enforce`"
	}
	return v.whyOldIsNotJudged() == nil, ""
}
