package podsecurity

import (
	"strings"
	"testing"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

func judgePod(level, version, pod string) rule.Effect {
	standard := yamlnode.Nested([]string{"validate", "podSecurity"}, yamlnode.Object("level", level, "version", version))
	object := yamlnode.Read(report.SourceRequest, pod).Objects[0]
	return Judge(rule.PodQuestion{Rule: &policy.Rule{Node: standard}, Object: object, Kind: "Pod"})
}

func TestAValueOfTheWrongTypeIsAnError(t *testing.T) {
	for spec, want := range map[string]string{
		"hostPID: maybe":                                              "string into Go struct field PodSpec.spec.hostPID of type bool",
		"containers: {}":                                              "object into Go struct field PodSpec.spec.containers of type []v1.Container",
		"securityContext: {runAsUser: 1.5}":                           "number 1.5 into Go struct field PodSecurityContext.spec.securityContext.runAsUser of type int64",
		"containers: [{ports: [{hostPort: 3000000000}]}]":             "number 3000000000 into Go struct field ContainerPort.spec.containers.ports.hostPort of type int32",
		"volumes: [{hostPath: /etc}]":                                 "string into Go struct field Volume.spec.volumes.VolumeSource.hostPath of type v1.HostPathVolumeSource",
		"containers: [{securityContext: {capabilities: {add: [1]}}}]": "number into Go struct field Capabilities.spec.containers.securityContext.capabilities.add of type v1.Capability",
	} {
		if effect := judgePod("baseline", "latest", "spec: {"+spec+"}"); effect.Status != report.StatusError || !strings.HasSuffix(effect.Message, want) {
			t.Errorf("%s: got %s: %s", spec, effect.Status, effect.Message)
		}
	}
}

func TestAKeyInAnotherCaseCounts(t *testing.T) {
	effect := judgePod("baseline", "latest", "spec: {securityContext: {SeLinuxOptions: {USER: root}, seLinuxOptions: {type: container_t}}}")
	const want = "`spec.securityContext.seLinuxOptions.user` is `root`"
	if effect.Status != report.StatusFail || !strings.HasPrefix(effect.Step.Children[0].Text, want) {
		t.Errorf("got %s: %+v", effect.Status, effect.Step)
	}
}
