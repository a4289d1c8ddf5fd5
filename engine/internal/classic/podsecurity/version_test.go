package podsecurity

import (
	"testing"

	"whymatch/engine/report"
)

func TestWhatEachVersionStartsToAllow(t *testing.T) {
	sysctl := func(name string) string { return "spec: {securityContext: {sysctls: [{name: net.ipv4." + name + "}]}}" }
	for _, c := range []struct{ level, before, since, pod string }{
		{"baseline", "v1.18", "v1.19", "metadata: {annotations: {seccomp.security.alpha.kubernetes.io/pod: unconfined}}"},
		{"restricted", "v1.24", "v1.25", "spec: {os: {name: windows}, securityContext: {runAsNonRoot: true}, containers: [{name: app}]}"},
		{"baseline", "v1.26", "v1.27", sysctl("ip_local_reserved_ports")},
		{"baseline", "v1.28", "v1.29", sysctl("tcp_keepalive_time")},
		{"baseline", "v1.30", "v1.31", "spec: {securityContext: {seLinuxOptions: {type: container_engine_t}}}"},
		{"baseline", "v1.31", "v1.32", sysctl("tcp_wmem")},
	} {
		for version, want := range map[string]report.Status{c.before: report.StatusFail, c.since: report.StatusPass, "latest": report.StatusPass} {
			if got := judgePod(c.level, version, c.pod).Status; got != want {
				t.Errorf("%s at %s: want %s, got %s", c.pod, version, want, got)
			}
		}
	}
}
