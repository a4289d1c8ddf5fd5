title: Pod Security in one rule
competency: validation
larger: true
summary: "`podSecurity` checks a `level` of the Pod Security Standards, and `restricted` includes `baseline`. `exclude` pardons one control, with `images` for containers and without for the Pod."
text: |
  `validate.podSecurity` holds a Pod against Kubernetes' Pod Security Standards, with no pattern to write. `level` names the profile.
  `version` is `latest`, or a release such as `v1.29`, which pins how each control is read.

  `baseline` forbids what is plainly dangerous, and a Pod that sets nothing passes. `restricted` includes
  it, and also demands settings, so such a Pod fails.

  Match `Pod`, and autogen covers the controllers. A bad Deployment is then denied at once. Kubernetes' own Pod Security
  admission lets it in, and refuses its Pods.

  A level is a set of checks, called controls. Each entry of `exclude`, inside `podSecurity`, pardons the one in its `controlName`. For a control
  that is set on containers, it must list their `images`, with wildcards if you like. For one that is set on the Pod, such as `Host
  Namespaces`, it must not. `Seccomp` is set on both, and can take an entry of each sort.

  `restrictedField` and `values` narrow an entry to certain values of one field, such as
  `spec.containers[*].securityContext.capabilities.add`.
table:
- [Level, Some of its controls]
- ["`baseline`", "`Privileged Containers`, `Host Namespaces`, `HostPath Volumes`, `Host Ports`, `Capabilities` (add only from a short list)"]
- ["`restricted`", "also `Running as Non-root`, `Privilege Escalation`, `Seccomp`, `Volume Types`, `Capabilities` (drop `ALL`)"]
scenario:
  common: {name: pod-security, rule: baseline, match: {any: [{resources: {kinds: [Pod]}}]}}
  policy: {validate: {failureAction: Enforce, podSecurity: {level: baseline, version: latest, exclude: [{controlName: Capabilities, images: ["net-agent:*"]}]}}}
  requests:
  - do: CREATE Pod shop/agent
    pod: {hostNetwork: true, containers: [{name: agent, image: "net-agent:2.3", securityContext: {capabilities: {add: [NET_ADMIN]}}}]}
    about: in which `net-agent:2.3` adds `NET_ADMIN`, on the host's network
    want: fail denied
    says: host namespaces
predict:
  ask: The Pod's only image is named under `exclude`. Does it get in?
  answer: No. `hostNetwork` belongs to another control.
  wrong: [Yes. An excluded image is not checked., Yes. `baseline` allows `hostNetwork`., No. `NET_ADMIN` cannot be pardoned.]
task:
  goal: Let any Pod use the host's namespaces, and let any tag of the image `net-agent` add capabilities and be privileged. Keep the rest of `baseline`.
  hints: [Add one entry for each control., "`Host Namespaces` is set on the Pod, so it has no `images`. `Privileged Containers` needs them."]
  requests:
  - do: CREATE Pod shop/agent
    pod: {hostNetwork: true, containers: [{name: agent, image: "net-agent:2.3", securityContext: {capabilities: {add: [NET_ADMIN]}}}]}
    about: in which `net-agent:2.3` adds `NET_ADMIN`, on the host's network
    want: allowed
  - {do: CREATE Pod shop/probe, pod: {containers: [{name: agent, image: "net-agent:2.4", securityContext: {privileged: true}}]}, about: in which `net-agent:2.4` is privileged, want: allowed}
  - {do: CREATE Pod shop/web, about: which sets nothing, want: allowed}
  - {do: CREATE Pod shop/debug, pod: {containers: [{name: app, image: "busybox:1.36", securityContext: {privileged: true}}]}, about: in which `busybox:1.36` is privileged, want: denied}
  - {do: CREATE Pod shop/vpn, pod: {containers: [{name: app, image: "busybox:1.36", securityContext: {capabilities: {add: [NET_ADMIN]}}}]}, about: in which `busybox:1.36` adds `NET_ADMIN`, want: denied}
  - {do: CREATE Pod shop/reader, pod: {containers: [{name: agent, image: "net-agent:2.3"}], volumes: [{name: node, hostPath: {path: /etc}}]}, about: with `net-agent:2.3` and a `hostPath` volume, want: denied}
  solution:
    validate:
      failureAction: Enforce
      podSecurity:
        level: baseline
        version: latest
        exclude: [{controlName: Capabilities, images: ["net-agent:*"]}, {controlName: Privileged Containers, images: ["net-agent:*"]}, {controlName: Host Namespaces}]
questions:
- id: plain-pod-levels
  ask: A Pod has one container, and no `securityContext` anywhere. Which levels does it meet?
  answer: "`baseline`, and not `restricted`."
  wrong: ["`restricted`, and not `baseline`.", Both `baseline` and `restricted`., Neither of the two levels.]
  why: "`baseline` only forbids. `restricted` also demands `runAsNonRoot`, a seccomp profile, `allowPrivilegeEscalation: false` and dropping `ALL` capabilities."
  scenario:
    policy:
      name: pod-security
      rules:
      - {name: baseline, match: {any: [{resources: {kinds: [Pod]}}]}, validate: {podSecurity: {level: baseline, version: latest}}}
      - {name: restricted, match: {any: [{resources: {kinds: [Pod]}}]}, validate: {podSecurity: {level: restricted, version: latest}}}
    requests: [{do: CREATE Pod shop/web, of: baseline, want: pass}, {do: CREATE Pod shop/web, of: restricted, want: fail}]
- id: pod-security-controllers
  ask: This rule is installed. Someone creates a Deployment whose container is privileged. What happens?
  show: true
  answer: The Deployment itself is denied at once.
  wrong: ["It is created, and its Pods are denied.", "It is created, and so are its Pods.", "It is created, with a warning."]
  why: Autogen copies a rule on `Pod` to the controllers, and `podSecurity` then reads their template.
  scenario:
    common: {name: pod-security, rule: baseline}
    policy: {match: {any: [{resources: {kinds: [Pod]}}]}, validate: {failureAction: Enforce, podSecurity: {level: baseline, version: latest}}}
    requests: [{do: CREATE Deployment shop/web, pod: {containers: [{name: app, image: "nginx:1.27", securityContext: {privileged: true}}]}, want: denied}]
- id: exclusion-needs-images
  ask: This exclusion has no `images`. What does it do?
  show: true
  answer: It makes Kyverno refuse the policy.
  wrong: [It lets every container be privileged., "It pardons nothing, and the rule runs.", It turns the whole level off.]
  why: "A control that is set on containers needs `images`. To pardon them all, write `images: [\"*\"]`."
  scenario:
    common: {name: pod-security, rule: baseline, match: {any: [{resources: {kinds: [Pod]}}]}}
    policy: {validate: {podSecurity: {level: baseline, version: latest, exclude: [{controlName: Privileged Containers}]}}}
    requests: [{do: CREATE Pod shop/web, want: invalid-policy}]
- id: exclusion-values-rule
  ask: A container that runs `vpn:1.8` adds `NET_ADMIN` and `SYS_ADMIN`. What does this rule give?
  show: true
  answer: "`fail`, since `SYS_ADMIN` is not pardoned."
  wrong: ["`pass`, since its image is pardoned.", "`pass`, since one value is listed.", "`skip`, since an exclusion applies."]
  why: With `restrictedField`, the `values` must cover everything forbidden in that field. With `NET_ADMIN` alone, the result is `pass`.
  scenario:
    common: {name: pod-security, rule: baseline, match: {any: [{resources: {kinds: [Pod]}}]}}
    policy:
      validate:
        podSecurity:
          level: baseline
          version: latest
          exclude: [{controlName: Capabilities, images: ["vpn:*"], restrictedField: "spec.containers[*].securityContext.capabilities.add", values: [NET_ADMIN]}]
    requests:
    - {do: CREATE Pod shop/vpn, pod: {containers: [{name: app, image: "vpn:1.8", securityContext: {capabilities: {add: [NET_ADMIN, SYS_ADMIN]}}}]}, want: fail}
    - {do: CREATE Pod shop/vpn, pod: {containers: [{name: app, image: "vpn:1.8", securityContext: {capabilities: {add: [NET_ADMIN]}}}]}, want: pass}
