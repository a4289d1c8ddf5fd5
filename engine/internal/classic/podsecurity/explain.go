package podsecurity

import (
	"cmp"
	"slices"

	"k8s.io/pod-security-admission/api"

	"whymatch/engine/report"
)

// A trace shows this many violations that stand, as many that are pardoned, and as many idle exclusions.
const mostShown = 40

func (j *judgement) explain(status report.Status) report.Step {
	standing, pardoned := j.violations()
	idle := slices.DeleteFunc(slices.Clone(j.exclusions), func(e *exclusion) bool { return e.isUsed })
	children := slices.Concat(
		firstSteps(standing, j.standingStep, report.No, "violations"),
		firstSteps(pardoned, j.pardonedStep, report.Yes, "pardoned violations"),
		firstSteps(idle, func(e *exclusion) report.Step { return j.idleStep(e, standing) }, report.NotRun, "entries that pardon nothing"),
	)
	step := report.All(report.StepPodSecurity, "the Pod must meet "+j.levelName(), j.levelRange(), children...)
	step.Want.Text = j.level()
	step.Notes = append(j.levelNotes(), j.nearMisses(standing)...)
	switch {
	case status == report.StatusSkip:
		step.Verdict = report.NotRun
	case len(j.failures) == 0:
		step.Group = false
		step.Text = "the Pod meets every control of " + j.levelName()
	}
	return step
}

func firstSteps[T any](all []T, stepOf func(T) report.Step, verdict report.Verdict, noun string) (steps []report.Step) {
	for _, item := range all[:min(len(all), mostShown)] {
		steps = append(steps, stepOf(item))
	}
	if len(all) > mostShown {
		rest := report.NotShown(noun, len(all)-mostShown)
		rest.Verdict = verdict
		steps = append(steps, rest)
	}
	return steps
}

// violations has a field once for each control, although some controls have a check at both levels.
// What stands comes before what is pardoned, and then the later, stricter check counts.
func (j *judgement) violations() (standing, pardoned []*violation) {
	var all []*violation
	index := map[[2]string]int{}
	for _, f := range j.failures {
		for _, v := range f.violations {
			if v.cause == nil {
				all = append(all, v)
				continue
			}
			key := [2]string{f.control().name, v.cause.Field}
			if i, isKnown := index[key]; !isKnown {
				index[key] = len(all)
				all = append(all, v)
			} else if v.stands() || !all[i].stands() {
				all[i] = v
			}
		}
	}
	for _, v := range all {
		if v.stands() {
			standing = append(standing, v)
		} else {
			pardoned = append(pardoned, v)
		}
	}
	return standing, pardoned
}

func (j *judgement) standingStep(v *violation) report.Step {
	control := v.control()
	step := j.fieldStep(v)
	step.Verdict = report.No
	step.Text += ", where " + report.Code(control.name) + " " + control.demand
	step.Want = report.Value{Text: control.name, At: j.levelRange()}
	if since := v.of.check.Versions[0].MinimumVersion; j.version.Older(since) {
		step.Notes = []report.Note{{Code: "pod-security-version", At: j.standard.Get("version").Range(),
			Text: "Kubernetes has this check of " + report.Code(control.name) + " only since " + since.String() + ". Kyverno runs it for " + report.Code(j.version.String()) + " too."}}
	}
	if j.SeeksChanges {
		step.Changes = []report.Change{j.mend(v)}
	}
	return step
}

func (j *judgement) pardonedStep(v *violation) report.Step {
	e := v.pardonedBy
	step := j.fieldStep(v)
	step.Verdict = report.Yes
	step.Text += ", which " + e.name + " pardons under " + report.Code(e.control)
	step.Want = e.node.Get("controlName").Located(e.control)
	return step
}

// fieldStep says what the Pod has.
func (j *judgement) fieldStep(v *violation) report.Step {
	place := j.pod.place(v.path)
	step := report.Step{Kind: report.StepControl, Got: place.Got()}
	step.Got.Origin = place.Origin()
	switch {
	case v.isOfVolume() && place.Node == nil:
		step.Text = place.Subject() + " has no known type"
	case v.isOfVolume():
		step.Text = place.Subject() + " is of the type " + report.Code(place.Name())
	case place.Node.IsNull():
		step.Text = place.Lacking()
	case v.isOfAnnotation():
		step.Text = "the annotation " + report.Code(place.Name()) + " is " + report.Code(step.Got.Text)
	case place.Node.Len() > 0:
		step.Got.Text = report.List(v.values())
		step.Text = place.String() + " has " + report.Code(step.Got.Text)
	default:
		step.Text = place.String() + " is " + report.Code(step.Got.Text)
	}
	return step
}

func (j *judgement) levelName() string {
	name := "the level " + report.Code(cmp.Or(j.level(), string(api.LevelRestricted)))
	if j.version.Latest() {
		return name
	}
	return name + " of " + report.Code(j.version.String())
}

func (j *judgement) levelRange() report.Range {
	return j.standard.Get("level").Range().Or(j.standard.HeadRange())
}

func (j *judgement) levelNotes() []report.Note {
	note := report.Note{Code: "pod-security-level", At: j.levelRange()}
	switch api.Level(j.level()) {
	case api.LevelPrivileged:
		note.Text = "In Kubernetes the level `privileged` allows everything. Kyverno runs all the checks of `restricted` for it."
	case "":
		note.Text = "With no `level`, Kyverno runs all the checks of `restricted`."
	default:
		return nil
	}
	return []report.Note{note}
}
