package apiserver

import (
	"math"
	"slices"

	"whymatch/engine/internal/base/yamlnode"
)

// defaultJob is not for the template in a CronJob.
func defaultJob(job draft) {
	spec := job.at("spec")
	job.at("metadata").fill("labels", spec.get("template", "metadata", "labels"))
	if !spec.has("parallelism") {
		spec.fill("parallelism", 1, "completions", 1)
	}
	if spec.has("backoffLimitPerIndex") {
		spec.fill("backoffLimit", math.MaxInt32)
	}
	if spec.has("podFailurePolicy") {
		spec.fill("podReplacementPolicy", "Failed")
	}
	spec.fill("backoffLimit", 6, "manualSelector", false, "completionMode", "NonIndexed", "suspend", false, "podReplacementPolicy", "TerminatingOrFailed")
}

func defaultConditionPattern(pattern draft) {
	if pattern.get("status").Value() == "" {
		pattern.set("status", "True")
	}
}

// sharesLabels is true of an object, just decoded, that has taken its template's labels. The API
// server does not copy them, so what it adds to the template's shows in the object's own.
func sharesLabels(object *yamlnode.Node) bool {
	labels := object.Get("metadata", "labels")
	return labels != nil && labels == object.Get("spec", "template", "metadata", "labels") && !isWrittenIn(object.Get("metadata"), "labels")
}

// isWrittenIn tells a YAML alias, which is the same node too, from a default.
func isWrittenIn(n *yamlnode.Node, name string) bool {
	return slices.ContainsFunc(n.Fields(), func(field yamlnode.Field) bool { return field.Name == name && field.Key != nil })
}

// selectOwnPods gives a new Job its selector, and its Pods the labels for it.
func (h handler) selectOwnPods(job draft) {
	if job.get("spec", "manualSelector").BoolOr(false) {
		return
	}
	name := job.get("metadata", "name")
	uid := job.get("metadata", "uid")
	labels := job.at("spec", "template", "metadata", "labels")
	isShared := sharesLabels(job.get()) || h.creates() && h.request.SharesLabels
	labels.fill("batch.kubernetes.io/controller-uid", uid, "batch.kubernetes.io/job-name", name, "controller-uid", uid, "job-name", name)
	job.at("spec", "selector", "matchLabels").fill("batch.kubernetes.io/controller-uid", uid)
	if isShared {
		job.at("metadata").set("labels", labels.get())
	}
}
