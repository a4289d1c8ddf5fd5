package podsecurity

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/collect"
)

// The checks of the level `baseline`. Kyverno spares no Pod for its user namespace (`hostUsers: false`).

var defaultCapabilities = []string{
	"AUDIT_WRITE", "CHOWN", "DAC_OVERRIDE", "FOWNER", "FSETID", "KILL", "MKNOD",
	"NET_BIND_SERVICE", "SETFCAP", "SETGID", "SETPCAP", "SETUID", "SYS_CHROOT",
}

var seLinuxTypes = allowlist{"": 0, "container_t": 0, "container_init_t": 0, "container_kvm_t": 0, "container_engine_t": 31}

var safeSysctls = allowlist{
	"kernel.shm_rmid_forced":              0,
	"net.ipv4.ip_local_port_range":        0,
	"net.ipv4.ip_unprivileged_port_start": 0,
	"net.ipv4.ping_group_range":           0,
	"net.ipv4.tcp_syncookies":             0,
	"net.ipv4.ip_local_reserved_ports":    27,
	"net.ipv4.tcp_fin_timeout":            29,
	"net.ipv4.tcp_keepalive_intvl":        29,
	"net.ipv4.tcp_keepalive_probes":       29,
	"net.ipv4.tcp_keepalive_time":         29,
	"net.ipv4.tcp_rmem":                   32,
	"net.ipv4.tcp_wmem":                   32,
}

// Before this version, a seccomp profile is an annotation.
const seccompFieldSince version = 19

var (
	isFalse = oneOf("", "false")
	isEmpty = oneOf("")
)

func hostNamespaces(p *pod, _ version) []*violation {
	return allow(isFalse, p.spec.get("hostNetwork"), p.spec.get("hostPID"), p.spec.get("hostIPC"))
}

func hostProcess(p *pod, _ version) []*violation {
	return allow(isFalse, p.everywhere("windowsOptions", "hostProcess")...)
}

func privileged(p *pod, _ version) []*violation {
	return allow(isFalse, p.inContainers("privileged")...)
}

func procMount(p *pod, _ version) []*violation {
	return allow(oneOf("Default"), thoseSet(p.inContainers("procMount"))...)
}

func baselineCapabilities(p *pod, _ version) []*violation {
	return allowItems(oneOf(defaultCapabilities...), p.inContainers("capabilities", "add")...)
}

func hostPaths(p *pod, _ version) (found []*violation) {
	for _, volume := range p.spec.get("volumes").items() {
		if source := volume.get("hostPath"); source.isSet() {
			found = append(found, forbidden(source, source.get("path").text()))
		}
	}
	return found
}

func hostPorts(p *pod, _ version) (found []*violation) {
	for _, container := range p.containers {
		for _, port := range container.get("ports").items() {
			found = append(found, allow(oneOf("", "0"), port.get("hostPort"))...)
		}
	}
	return found
}

var handlers = [][]string{{"livenessProbe"}, {"readinessProbe"}, {"startupProbe"}, {"lifecycle", "postStart"}, {"lifecycle", "preStop"}}

func probeHosts(p *pod, _ version) (found []*violation) {
	for _, container := range p.containers {
		for _, path := range handlers {
			if handler := container.get(path...); handler.isSet() {
				found = append(found, allow(isEmpty, handler.get("httpGet", "host"), handler.get("tcpSocket", "host"))...)
			}
		}
	}
	return found
}

func seLinux(p *pod, v version) (found []*violation) {
	for _, options := range thoseSet(p.everywhere("seLinuxOptions")) {
		found = append(found, allow(seLinuxTypes.at(v), options.get("type"))...)
		found = append(found, allow(isEmpty, options.get("user"), options.get("role"))...)
	}
	return found
}

func sysctls(p *pod, v version) (found []*violation) {
	for _, sysctl := range p.spec.get("securityContext", "sysctls").items() {
		found = append(found, allow(safeSysctls.at(v), sysctl.get("name"))...)
	}
	return found
}

func appArmor(p *pod, _ version) []*violation {
	isOfContainer := func(key string) bool {
		return strings.HasPrefix(key, "container.apparmor.security.beta.kubernetes.io/")
	}
	var annotations []field
	for _, entry := range p.annotations.Node.Fields() {
		if isOfContainer(entry.Name) {
			annotations = append(annotations, p.annotations.entry(entry.Name))
		}
	}
	return slices.Concat(profileTypes(p, "appArmorProfile"), profileAnnotations(annotations, "", "runtime/default"))
}

func baselineSeccomp(p *pod, v version) []*violation {
	if v >= seccompFieldSince {
		return profileTypes(p, "seccompProfile")
	}
	annotations := []field{p.annotations.entry("seccomp.security.alpha.kubernetes.io/pod")}
	for _, container := range p.containers {
		annotations = append(annotations, p.annotations.entry("container.seccomp.security.alpha.kubernetes.io/"+container.get("name").text()))
	}
	return profileAnnotations(thoseSet(annotations), "runtime/default", "docker/default")
}

func profileTypes(p *pod, name string) (found []*violation) {
	for _, profile := range thoseSet(p.everywhere(name)) {
		found = append(found, allow(oneOf("RuntimeDefault", "Localhost"), profile.get("type"))...)
	}
	return found
}

// profileAnnotations also allows a node's own profiles. It sorts what Kyverno has in a random order.
func profileAnnotations(annotations []field, allowed ...string) []*violation {
	collect.Sort(annotations, func(a, b field) int { return strings.Compare(a.path, b.path) })
	return allow(func(profile string) bool {
		return slices.Contains(allowed, profile) || strings.HasPrefix(profile, "localhost/")
	}, annotations...)
}
