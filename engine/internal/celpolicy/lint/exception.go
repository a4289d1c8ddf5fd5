package lint

import (
	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/celpolicy/definition"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/report"
)

// Exception finds references that miss the policy they are meant for.
func Exception(e definition.Exception, policies []*policy.Policy) (problems []report.Problem) {
	for _, reference := range e.Spec.Get("policyRefs").Items() {
		name, kind := reference.Get("name"), reference.Get("kind")
		var meant *policy.Policy
		for _, p := range policies {
			if (p.Name == name.Str() || p.Key() == name.Str()) && (meant == nil || p.Kind == kind.Str()) {
				meant = p
			}
		}
		switch {
		case kube.HasWildcard(name.Str()):
			problems = append(problems, warning(codeExceptionTarget, name.Range(), "`policyRefs` takes no wildcards, so this names no policy. List each policy by its name."))
		case meant == nil:
		case !meant.IsCEL():
			problems = append(problems, warning(codeExceptionTarget, name.Range(),
				"This exception covers only CEL policies, and "+report.Code(meant.Name)+" is a "+meant.Kind+". That needs a PolicyException of `kyverno.io/v2`."))
		case meant.Kind != kind.Str():
			problems = append(problems, warning(codeExceptionTarget, kind.Range(),
				report.Code(meant.Name)+" is a "+meant.Kind+", so this entry does not cover it.").WithFix("Write", meant.Kind, edit.Replace(kind, meant.Kind)...))
		case meant.Name != name.Str():
			problems = append(problems, warning(codeExceptionTarget, name.Range(),
				"`policyRefs` takes a policy's name without its namespace, so this entry covers nothing.").WithFix("Write", meant.Name, edit.Replace(name, meant.Name)...))
		}
	}
	return problems
}
