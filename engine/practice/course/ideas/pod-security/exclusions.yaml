need: Enforce `baseline`, but let any tag of the image `$agent1` add capabilities.
point: An entry of `exclude` pardons one control, for the containers whose whole image fits its `images`. A control that is set on containers must have them.
forms: [decide, denied, choose]
words: {agent: [net-agent, vpn, tracer], capability: [NET_ADMIN, SYS_PTRACE, SYS_TIME]}
common: {name: pod-security, rule: baseline, match: {any: [{resources: {kinds: [Pod]}}]}}
right: {validate: {failureAction: Enforce, podSecurity: {level: baseline, version: latest, exclude: [{controlName: Capabilities, images: ["$agent1:*"]}]}}}
mistakes:
- policy: {validate: {failureAction: Enforce, podSecurity: {level: baseline, version: latest, exclude: [{controlName: Capabilities, images: [$agent1]}]}}}
- breaks: 1
  policy: {validate: {failureAction: Enforce, podSecurity: {level: baseline, version: latest, exclude: [{controlName: Capabilities, images: ["*"]}]}}}
- breaks: 2
  policy: {validate: {failureAction: Enforce, podSecurity: {level: baseline, version: latest, exclude: [{controlName: Privileged Containers, images: ["$agent1:*"]}]}}}
- refused: true
  policy: {validate: {failureAction: Enforce, podSecurity: {level: baseline, version: latest, exclude: [{controlName: Capabilities}]}}}
requests:
- {do: CREATE Pod $ns1/$app1, pod: {containers: [{name: agent, image: "$agent1:2.3", securityContext: {capabilities: {add: [$capability1]}}}]}, about: in which `$agent1:2.3` adds `$capability1`, want: allowed}
- do: CREATE Pod $ns1/$app2
  pod: {containers: [{name: app, image: "$app2:1.4", securityContext: {capabilities: {add: [$capability1]}}}, {name: agent, image: "$agent1:2.3"}]}
  about: in which `$app2:1.4` adds `$capability1`, beside a plain `$agent1:2.3`
  want: denied
- {do: CREATE Pod $ns1/$app3, pod: {containers: [{name: agent, image: "$agent1:2.3", securityContext: {privileged: true}}]}, about: in which `$agent1:2.3` is privileged, want: denied}
- {do: CREATE Pod $ns2/$app4, image: "$app4:1.4", want: allowed}
- do: CREATE Pod $ns2/$app5
  pod: {hostPID: true, containers: [{name: agent, image: "$agent1:2.4", securityContext: {capabilities: {add: [$capability2]}}}]}
  about: "with `hostPID: true`, in which `$agent1:2.4` adds `$capability2`"
  want: denied
