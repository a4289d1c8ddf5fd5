need: Deny Pods, and their controllers, that reach into the host or are privileged. A Pod that sets nothing must get in.
point: "`baseline` forbids privilege and access to the host. `restricted` includes it, and also demands settings that a plain Pod lacks. A rule on `Pod` alone covers the controllers too."
forms: [decide, denied, choose]
words: {share: [hostNetwork, hostPID, hostIPC]}
common: {name: pod-security, rule: check-level}
right: {match: {any: [{resources: {kinds: [Pod]}}]}, validate: {failureAction: Enforce, podSecurity: {level: baseline, version: latest}}}
mistakes:
- policy: {match: {any: [{resources: {kinds: [Pod]}}]}, validate: {failureAction: Enforce, podSecurity: {level: restricted, version: latest}}}
- breaks: 1
  policy: {match: {any: [{resources: {kinds: [$controller1]}}]}, validate: {failureAction: Enforce, podSecurity: {level: baseline, version: latest}}}
- breaks: 1
  policy: {match: {any: [{resources: {kinds: [Pod]}}]}, validate: {failureAction: Enforce, podSecurity: {level: baseline, version: latest, exclude: [{controlName: Host Namespaces}]}}}
requests:
- {do: CREATE Pod $ns1/$app1, about: with no `securityContext` anywhere, want: allowed}
- {do: CREATE Pod $ns1/$app2, pod: {$share1: true, containers: [{name: app, image: "$app2:1.4"}]}, about: "with `$share1: true`", want: denied}
- {do: CREATE $controller1 $ns1/$app3, pod: {containers: [{name: app, image: "$app3:1.4", securityContext: {privileged: true}}]}, about: with a privileged container, want: denied}
- {do: CREATE Pod $ns2/$app4, pod: {containers: [{name: app, image: "$app4:1.4", securityContext: {runAsUser: 0}}]}, about: "with `runAsUser: 0`", want: allowed}
- {do: CREATE Pod $ns2/$app5, pod: {containers: [{name: app, image: "$app5:1.4"}], volumes: [{name: node, hostPath: {path: /var/log}}]}, about: with a `hostPath` volume, want: denied}
- do: CREATE Pod $ns2/$app6
  pod:
    securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
    containers: [{name: app, image: "$app6:1.4", securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}}]
  about: which runs as non-root with the default seccomp profile, forbids privilege escalation and drops `ALL` capabilities
  want: allowed
