need: Each container must have a memory limit, of `${size1}Gi` at most.
point: Quantities compare by size, whatever their unit. An absent one counts as zero, so it passes an upper bound unless there is a lower bound too.
forms: [decide, denied, choose]
words: {size: ["1", "2", "4"], small: [256Mi, 512Mi, 900Mi], large: [5Gi, 6000Mi, 10Gi]}
common: {name: cap-memory, rule: memory-limit, match: {any: [{resources: {kinds: [Pod]}}]}}
right: {validate: {failureAction: Enforce, pattern: {spec: {containers: [{resources: {limits: {memory: ">0 & <=${size1}Gi"}}}]}}}}
mistakes:
- breaks: 3
  policy: {validate: {failureAction: Enforce, pattern: {spec: {containers: [{resources: {limits: {memory: "<=${size1}Gi"}}}]}}}}
- breaks: 2
  policy: {validate: {failureAction: Enforce, pattern: {spec: {containers: [{resources: {limits: {memory: ">0 | <=${size1}Gi"}}}]}}}}
- breaks: 1
  policy: {validate: {failureAction: Enforce, pattern: {spec: {containers: [{resources: {limits: {memory: ">0 & <${size1}Gi"}}}]}}}}
- policy: {validate: {failureAction: Enforce, pattern: {spec: {containers: [{resources: {limits: {memory: "0!-${size1}Gi"}}}]}}}}
requests:
- {do: CREATE Pod $ns1/$app1, pod: {containers: [{name: app, image: "$app1:1.4", resources: {limits: {memory: $small1}}}]}, about: with a memory limit of `$small1`, want: allowed}
- {do: CREATE Pod $ns1/$app2, pod: {containers: [{name: app, image: "$app2:1.4", resources: {limits: {memory: "${size1}Gi"}}}]}, about: "with a memory limit of `${size1}Gi`", want: allowed}
- {do: CREATE Pod $ns1/$app3, pod: {containers: [{name: app, image: "$app3:1.4", resources: {limits: {memory: $large1}}}]}, about: with a memory limit of `$large1`, want: denied}
- {do: CREATE Pod $ns2/$app4, pod: {containers: [{name: app, image: "$app4:1.4", resources: {limits: {cpu: 500m}}}]}, about: with a CPU limit and no memory limit, want: denied}
- {do: CREATE Pod $ns2/$app5, pod: {containers: [{name: app, image: "$app5:1.4"}]}, about: with no `limits` at all, want: denied}
