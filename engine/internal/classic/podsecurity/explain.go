package podsecurity

import (
	"cmp"
	"slices"

	"whymatch/engine/report"
)

// A trace shows this many violations that stand, as many that are pardoned, and as many idle exclusions.
const mostShown = 40

func (j *judgement) explain(status report.Status) report.Step {
	standing, pardoned := j.violations()
	idle := slices.DeleteFunc(slices.Clone(j.exclusions), func(e *exclusion) bool { return e.isUsed })
	children := slices.Concat(
		firstSteps(standing, j.standingStep, report.No, "violations"),
		firstSteps(pardoned, pardonedStep, report.Yes, "pardoned violations"),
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
			key := [2]string{f.control, v.path}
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
	demand, _ := v.remedy()
	step := v.step()
	step.Verdict = report.No
	step.Text += ", where " + report.Code(v.of.control) + " " + demand
	step.Want = report.Value{Text: v.of.control, At: j.levelRange()}
	if since := v.of.since; j.version < since {
		step.Notes = []report.Note{{Code: "pod-security-version", At: j.standard.Get("version").Range(),
			Text: "Kubernetes has this check of " + report.Code(v.of.control) + " only since " + since.String() + ". Kyverno runs it for " + report.Code(j.version.String()) + " too."}}
	}
	if j.SeeksChanges {
		step.Changes = v.mend()
	}
	return step
}

func pardonedStep(v *violation) report.Step {
	e := v.pardonedBy
	step := v.step()
	step.Verdict = report.Yes
	step.Text += ", which " + e.name + " pardons under " + report.Code(e.control)
	step.Want = e.node.Get("controlName").Located(e.control)
	return step
}

// step says what the Pod has.
func (v *violation) step() report.Step {
	step := report.Step{Kind: report.StepControl, Got: v.Got()}
	step.Got.Origin = v.Origin()
	switch {
	case v.isOfVolume() && v.Node == nil:
		step.Text = v.Subject() + " has no known type"
	case v.isOfVolume():
		step.Text = v.Subject() + " is of the type " + report.Code(v.Name())
	case v.Node.IsNull():
		step.Text = v.Lacking()
	case v.isOfAnnotation():
		step.Text = "the annotation " + report.Code(v.Name()) + " is " + report.Code(step.Got.Text)
	case v.Node.Len() > 0:
		step.Got.Text = report.List(v.values)
		step.Text = v.String() + " has " + report.Code(step.Got.Text)
	default:
		step.Text = v.String() + " is " + report.Code(step.Got.Text)
	}
	return step
}

func (j *judgement) levelName() string {
	name := "the level " + report.Code(cmp.Or(j.level(), "restricted"))
	if j.version == latest {
		return name
	}
	return name + " of " + report.Code(j.version.String())
}

func (j *judgement) levelRange() report.Range {
	return j.standard.Get("level").Range().Or(j.standard.HeadRange())
}

func (j *judgement) levelNotes() []report.Note {
	note := report.Note{Code: "pod-security-level", At: j.levelRange()}
	switch j.level() {
	case "privileged":
		note.Text = "In Kubernetes the level `privileged` allows everything. Kyverno runs all the checks of `restricted` for it."
	case "":
		note.Text = "With no `level`, Kyverno runs all the checks of `restricted`."
	default:
		return nil
	}
	return []report.Note{note}
}
