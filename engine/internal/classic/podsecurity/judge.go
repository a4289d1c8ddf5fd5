// Package podsecurity runs `validate.podSecurity`: the Pod Security Standards, as Kyverno checks them with its
// fork of k8s.io/pod-security-admission. Only the larger module links it.
package podsecurity

import (
	"slices"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// judgement is one Pod against one rule.
type judgement struct {
	rule.PodQuestion
	// standard is the rule's `podSecurity`.
	standard *yamlnode.Node
	version  version
	pod      *pod
	// failures are the checks that the Pod fails, before anything is pardoned.
	failures   []*failure
	exclusions []*exclusion
}

// Judge implements rule.PodSecurity. Kyverno: pkg/engine/handlers/validation/validate_pss.go.
func Judge(q rule.PodQuestion) rule.Effect {
	j := &judgement{PodQuestion: q, standard: q.Rule.Node.Get("validate", "podSecurity")}
	path, hasPod := kube.PodPath(q.Kind)
	if !hasPod {
		return j.broken(q.Object.Get("kind"), "`podSecurity` can judge only a Pod or one of its built-in controllers, and the object's kind is "+report.Code(q.Kind),
			"could not find correct resource type")
	}
	var err error
	j.pod, err = readPod(q.Object, path)
	if err != nil {
		return j.broken(q.Object.Nearest(path...), "Kyverno cannot read the Pod: "+report.Code(err.Error()), err.Error())
	}
	j.version = parseVersion(j.standard.Get("version").Str())
	j.failures = j.runChecks()

	status, err := j.status()
	if err != nil {
		step := report.Step{Kind: report.StepPodSecurity, Want: report.Value{At: j.standard.HeadRange()}}
		step.StopAtLimit(err.Error())
		return rule.Effect{Status: report.StatusUnknown, Step: step}
	}
	effect := rule.Effect{Status: status, Step: j.explain(status)}
	if status == report.StatusFail {
		effect.Message = j.message(path)
	}
	return effect
}

// status is `pass` if the rule's own exclusions leave no violation, and `skip` if it takes an exception's.
func (j *judgement) status() (report.Status, error) {
	if err := j.exclude(j.standard.Get("exclude"), "`exclude`"); err != nil || !j.fails() {
		return report.StatusPass, err
	}
	for _, e := range j.Exceptions {
		if err := j.exclude(e.Spec.Get("podSecurity"), "the exception "+report.Code(e.Key())); err != nil {
			return "", err
		}
	}
	if j.fails() {
		return report.StatusFail, nil
	}
	return report.StatusSkip, nil
}

func (j *judgement) fails() bool { return slices.ContainsFunc(j.failures, (*failure).stands) }

func (j *judgement) level() string { return j.standard.Get("level").Str() }

func (j *judgement) broken(got *yamlnode.Node, text, cause string) rule.Effect {
	return rule.Effect{Status: report.StatusError, Message: "Error while getting new resource: " + cause, Step: report.Step{
		Kind: report.StepPodSecurity, Verdict: report.Failed, Text: text,
		Want: report.Value{At: j.standard.HeadRange()}, Got: report.Value{Text: got.Str(), At: got.HeadRange()},
	}}
}
