package apiserver

import (
	"strconv"

	"whymatch/engine/internal/base/yamlnode"
)

const rollingUpdate = "RollingUpdate"

var workloadDefaults = map[string]func(draft){
	"v1/ReplicationController": defaultReplicationController,
	"apps/v1/ReplicaSetSpec":   fixed("replicas", 1),
	"apps/v1/DeploymentSpec":   defaultDeployment,
	"apps/v1/DaemonSet":        defaultDaemonSet,
	"apps/v1/StatefulSetSpec":  defaultStatefulSet,

	"batch/v1/Job":         defaultJob,
	"batch/v1/CronJobSpec": fixed("concurrencyPolicy", "Allow", "suspend", false, "successfulJobsHistoryLimit", 3, "failedJobsHistoryLimit", 1),

	"batch/v1/PodFailurePolicyOnPodConditionsPattern": defaultConditionPattern,

	"autoscaling/v1/HorizontalPodAutoscalerSpec":     fixed("minReplicas", 1),
	"autoscaling/v1/HorizontalPodAutoscaler":         defaultFirstAutoscaler,
	"autoscaling/v2/HorizontalPodAutoscalerSpec":     defaultAutoscaler,
	"autoscaling/v2/HorizontalPodAutoscalerBehavior": defaultScaling,
}

func defaultReplicationController(controller draft) {
	labels := controller.get("spec", "template", "metadata", "labels")
	controller.at("metadata").fill("labels", labels)
	controller.at("spec").fill("replicas", 1, "selector", labels)
}

func defaultDeployment(spec draft) {
	spec.fill("replicas", 1, "revisionHistoryLimit", 10, "progressDeadlineSeconds", 600)
	defaultRollout(spec.at("strategy"), "25%", "25%")
}

func defaultRollout(strategy draft, maxUnavailable, maxSurge any) {
	strategy.fill("type", rollingUpdate)
	if strategy.str("type") == rollingUpdate {
		strategy.at("rollingUpdate").fill("maxUnavailable", maxUnavailable, "maxSurge", maxSurge)
	}
}

// templateGeneration is the annotation that holds a field which apps/v1 no longer has.
const templateGeneration = "deprecated.daemonset.template.generation"

func defaultDaemonSet(set draft) {
	set.at("metadata", "annotations").fill(templateGeneration, "0")
	set.at("spec").fill("revisionHistoryLimit", 10)
	defaultRollout(set.at("spec", "updateStrategy"), 1, 0)
}

func startTemplateGeneration(set draft) {
	if annotations := set.at("metadata", "annotations"); annotations.str(templateGeneration) == "0" {
		annotations.set(templateGeneration, "1")
	}
}

func countTemplateGeneration(set draft, old *yamlnode.Node) {
	count, _ := strconv.Atoi(old.Get("metadata", "annotations", templateGeneration).Str())
	if differ(set.get("spec", "template"), old.Get("spec", "template")) {
		count++
	}
	set.at("metadata", "annotations").set(templateGeneration, strconv.Itoa(count))
}

func defaultStatefulSet(spec draft) {
	spec.fill("replicas", 1, "podManagementPolicy", "OrderedReady", "revisionHistoryLimit", 10)
	spec.at("persistentVolumeClaimRetentionPolicy").fill("whenDeleted", "Retain", "whenScaled", "Retain")
	strategy := spec.at("updateStrategy")
	// Unlike a Deployment, one that names the type alone gets no settings for it.
	if !strategy.has("type") || strategy.str("type") == rollingUpdate && strategy.has("rollingUpdate") {
		strategy.fill("type", rollingUpdate)
		strategy.at("rollingUpdate").fill("partition", 0)
	}
	spec.at("volumeClaimTemplates").each(func(claim draft) {
		claim.overlay(yamlnode.Object("apiVersion", "v1", "kind", "PersistentVolumeClaim"))
	})
}

const usualUtilization = 80

// defaultFirstAutoscaler is for autoscaling/v1, which keeps any other metrics in an annotation.
func defaultFirstAutoscaler(autoscaler draft) {
	if !autoscaler.has("metadata", "annotations", "autoscaling.alpha.kubernetes.io/metrics") {
		autoscaler.at("spec").fill("targetCPUUtilizationPercentage", usualUtilization)
	}
}

func defaultAutoscaler(spec draft) {
	target := yamlnode.Object("type", "Utilization", "averageUtilization", usualUtilization)
	metric := yamlnode.Object("type", "Resource", "resource", yamlnode.Object("name", "cpu", "target", target))
	spec.fill("minReplicas", 1, "metrics", []any{metric})
}

func defaultScaling(behavior draft) {
	step := func(unit string, value int) any {
		return yamlnode.Object("type", unit, "value", value, "periodSeconds", 15)
	}
	behavior.at("scaleUp").fill("stabilizationWindowSeconds", 0, "selectPolicy", "Max", "policies", []any{step("Pods", 4), step("Percent", 100)})
	behavior.at("scaleDown").fill("selectPolicy", "Max", "policies", []any{step("Percent", 100)})
}
