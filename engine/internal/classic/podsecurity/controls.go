package podsecurity

// check is a control of the Pod Security Standards at one level.
type check struct {
	// control is an exclusion's `controlName`. Kyverno: pkg/pss/utils/mapping.go.
	control string
	// reason is what a cluster's message calls it. Only one check has a plural for that.
	reason, pluralReason string
	find                 func(*pod, version) []*violation

	isRestricted bool
	// since is the version with which Kubernetes got the check.
	since version
	// sparesWindows is true if a Windows Pod passes, from windowsSince on.
	sparesWindows bool
	// isInherited is true if a container needs the field, unless the Pod has it.
	isInherited bool
	// namesNoFields is true if the message lists no fields, so that no exclusion can strike one.
	namesNoFields bool

	// demand says what would do, and mended is such a value. With nil the field has to go.
	demand string
	mended any
}

const windowsSince version = 25

const (
	needsProfile = "needs `RuntimeDefault` or `Localhost`"
	onlyFalse    = "allows only `false`"
	allowsNone   = "allows none"
)

// checks are in the order of a cluster's message. In Kubernetes a restricted check takes the place of the
// baseline one of its control, and Volume Types that of HostPath Volumes. Kyverno runs both.
var checks = []*check{
	{
		control: "Privilege Escalation", reason: "allowPrivilegeEscalation != false", find: privilegeEscalation,
		isRestricted: true, since: 8, sparesWindows: true,
		demand: "needs `false`", mended: false,
	},
	{
		control: "AppArmor", reason: "forbidden AppArmor profile", pluralReason: "forbidden AppArmor profiles", find: appArmor,
		demand: needsProfile, mended: "RuntimeDefault",
	},
	{
		control: "Capabilities", reason: "non-default capabilities", find: baselineCapabilities,
		demand: "allows only those of a default container, such as `CHOWN` and `NET_BIND_SERVICE`",
	},
	{
		control: "Capabilities", reason: "unrestricted capabilities", find: restrictedCapabilities,
		isRestricted: true, since: 22, sparesWindows: true,
		demand: "allows only `NET_BIND_SERVICE`",
	},
	{control: "Host Namespaces", reason: "host namespaces", find: hostNamespaces, demand: onlyFalse},
	{control: "HostPath Volumes", reason: "hostPath volumes", find: hostPaths, demand: allowsNone},
	{control: "Host Ports", reason: "hostPort", find: hostPorts, demand: allowsNone},
	{
		control: "Host Probes / Lifecycle Hooks", reason: "probe or lifecycle host", find: probeHosts,
		since: 34, namesNoFields: true,
		demand: allowsNone,
	},
	{control: "Privileged Containers", reason: "privileged", find: privileged, demand: onlyFalse, mended: false},
	{control: "/proc Mount Type", reason: "procMount", find: procMount, demand: "allows only `Default`"},
	{
		control: "Volume Types", reason: "restricted volume types", find: volumeTypes,
		isRestricted: true,
		demand:       "allows only `configMap`, `csi`, `downwardAPI`, `emptyDir`, `ephemeral`, `image`, `persistentVolumeClaim`, `projected` and `secret`",
	},
	{
		control: "Running as Non-root", reason: "runAsNonRoot != true", find: nonRoot,
		isRestricted: true, isInherited: true,
		demand: "needs `true`", mended: true,
	},
	{
		control: "Running as Non-root user", reason: "runAsUser=0", find: rootUser,
		isRestricted: true, since: 23,
		demand: "needs another user than `0`", mended: 1000,
	},
	{
		control: "SELinux", reason: "seLinuxOptions", find: seLinux,
		demand: "allows no `user`, no `role`, and only a `type` such as `container_t`",
	},
	{control: "Seccomp", reason: "seccompProfile", find: baselineSeccomp, demand: needsProfile, mended: "RuntimeDefault"},
	{
		control: "Seccomp", reason: "seccompProfile", find: restrictedSeccomp,
		isRestricted: true, since: 19, sparesWindows: true, isInherited: true,
		demand: needsProfile, mended: "RuntimeDefault",
	},
	{
		control: "Sysctls", reason: "forbidden sysctls", find: sysctls,
		demand: "allows only the safe ones, such as `net.ipv4.ip_local_port_range`",
	},
	{control: "HostProcess", reason: "hostProcess", find: hostProcess, demand: onlyFalse, mended: false},
}
