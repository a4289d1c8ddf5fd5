package lint

import (
	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/report"
)

var exceptionTarget = check{Code: "cel-exception-target", Run: findExceptionTarget}

// These references miss the policy that they are meant for.
func findExceptionTarget(p *pass) {
	for _, reference := range p.exception.Spec.Get("policyRefs").Items() {
		name, kind := reference.Get("name"), reference.Get("kind")
		var meant *policy.Policy
		for _, written := range p.policies {
			if (written.Name == name.Str() || written.Key() == name.Str()) && (meant == nil || written.Kind == kind.Str()) {
				meant = written
			}
		}
		switch {
		case kube.HasWildcard(name.Str()):
			p.Warn(name.Range(), "`policyRefs` takes no wildcards, so this names no policy. List each policy by its name.")
		case meant == nil:
		case !meant.IsCEL():
			p.Warn(name.Range(), "This exception covers only CEL policies, and %s is a %s. That needs a PolicyException of `kyverno.io/v2`.", report.Code(meant.Name), meant.Kind)
		case meant.Kind != kind.Str():
			p.Warn(kind.Range(), "%s is a %s, so this entry does not cover it.", report.Code(meant.Name), meant.Kind).Fix("Write", meant.Kind, edit.Replace(kind, meant.Kind))
		case meant.Name != name.Str():
			p.Warn(name.Range(), "`policyRefs` takes a policy's name without its namespace, so this entry covers nothing.").Fix("Write", meant.Name, edit.Replace(name, meant.Name))
		}
	}
}
