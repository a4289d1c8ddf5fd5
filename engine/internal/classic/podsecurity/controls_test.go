package podsecurity

import (
	"testing"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

const worstDeployment = `
spec:
  template:
    metadata:
      annotations: {container.apparmor.security.beta.kubernetes.io/app: unconfined}
    spec:
      hostNetwork: true
      volumes: [{name: a, hostPath: {path: /}}, {name: b, nfs: {}}, {name: c}]
      securityContext:
        runAsUser: 0
        sysctls: [{name: kernel.msgmax}, {name: net.ipv4.tcp_rmem}, {name: kernel.sem}]
        windowsOptions: {hostProcess: true}
      initContainers: [{name: init, lifecycle: {preStop: {httpGet: {host: db}}}}]
      containers:
      - name: app
        ports: [{hostPort: 80}]
        securityContext:
          privileged: true
          procMount: Unmasked
          capabilities: {add: [SYS_ADMIN, CHOWN, NET_BIND_SERVICE], drop: [KILL]}
          seLinuxOptions: {type: spc_t, user: root}
          seccompProfile: {type: Unconfined}
`

func TestEveryControlHasAChangeThatMendsIt(t *testing.T) {
	object := yamlnode.Read(report.SourceRequest, worstDeployment).Objects[0]
	restricted := yamlnode.Nested([]string{"validate", "podSecurity", "level"}, yamlnode.From("restricted"))
	judge := func() rule.Effect {
		return Judge(rule.PodQuestion{Rule: &policy.Rule{Node: restricted}, Object: object, Kind: "Deployment", SeeksChanges: true})
	}
	broken := map[string]bool{}
	// A missing seccomp profile is named only once none is wrong, so it takes two rounds.
	for range 2 {
		for _, step := range judge().Step.Children {
			broken[step.Want.Text] = true
			object = changed(object, step.Changes[0])
		}
	}
	for _, c := range checks {
		if !broken[c.control] {
			t.Errorf("no violation is of %s", c.control)
		}
	}
	if effect := judge(); effect.Status != report.StatusPass {
		t.Errorf("after the changes: %s", effect.Message)
	}
}

func changed(object *yamlnode.Node, change report.Change) *yamlnode.Node {
	if change.Value == nil {
		return object.WithAt(change.Path[1:], nil)
	}
	return object.WithAt(change.Path[1:], yamlnode.From(change.Value))
}
