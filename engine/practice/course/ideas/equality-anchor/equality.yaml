need: No container may set `runAsUser` to 0. One that does not set it is fine.
point: "`=()` lets its own field be absent, and no other. Each optional step of the path needs one."
forms: [status, denied, choose]
words: {uid: ["1000", "1001", "65532"], sidecar: [logs, proxy, metrics]}
common: {name: no-root-user, rule: check-user, match: {any: [{resources: {kinds: [Pod]}}]}}
right: {validate: {failureAction: Enforce, pattern: {spec: {containers: [{=(securityContext): {=(runAsUser): ">0"}}]}}}}
mistakes:
- breaks: 1
  policy: {validate: {failureAction: Enforce, pattern: {spec: {containers: [{=(securityContext): {runAsUser: ">0"}}]}}}}
- policy: {validate: {failureAction: Enforce, pattern: {spec: {containers: [{securityContext: {=(runAsUser): ">0"}}]}}}}
- breaks: 2
  policy: {validate: {failureAction: Enforce, pattern: {spec: {containers: [{=(securityContext): {X(runAsUser): "0"}}]}}}}
- breaks: 3
  policy: {validate: {failureAction: Enforce, pattern: {spec: {=(securityContext): {=(runAsUser): ">0"}}}}}
requests:
- {do: CREATE Pod $ns1/$app1, about: with no `securityContext` anywhere, want: allowed}
- {do: CREATE Pod $ns1/$app2, pod: {containers: [{name: app, image: "$app2:1.4", securityContext: {readOnlyRootFilesystem: true}}]}, about: with a container that sets only `readOnlyRootFilesystem`, want: allowed}
- {do: CREATE Pod $ns1/$app3, pod: {containers: [{name: app, image: "$app3:1.4", securityContext: {runAsUser: $uid1}}]}, about: "with a container that sets `runAsUser: $uid1`", want: allowed}
- {do: CREATE Pod $ns2/$app4, pod: {containers: [{name: app, image: "$app4:1.4", securityContext: {runAsUser: 0}}]}, about: "with a container that sets `runAsUser: 0`", want: denied}
- do: CREATE Pod $ns2/$app5
  pod: {containers: [{name: app, image: "$app5:1.4", securityContext: {runAsUser: $uid2}}, {name: $sidecar1, image: "$sidecar1:2.0", securityContext: {runAsUser: 0}}]}
  about: with two containers, which set `runAsUser` to $uid2 and to 0
  want: denied
