need: Each container of a new Pod must have an image from `$registry1`, and a $resource1 limit.
point: A pattern takes any key, so one at the wrong depth installs, and checks the wrong place. Of a list, a pattern uses only the first item, so a second dash drops a check.
forms: [decide, denied, choose]
words: {registry: [registry.example.com, images.example.org, cr.example.net], resource: [memory, cpu]}
common: {name: container-rules, rule: check-containers, match: {any: [{resources: {kinds: [Pod], operations: [CREATE]}}]}}
right: {validate: {failureAction: Enforce, pattern: {spec: {containers: [{image: "$registry1/*", resources: {limits: {$resource1: "?*"}}}]}}}}
mistakes:
- breaks: 1
  policy: {validate: {failureAction: Enforce, pattern: {spec: {containers: [{image: "$registry1/*"}, {resources: {limits: {$resource1: "?*"}}}]}}}}
- policy: {validate: {failureAction: Enforce, pattern: {spec: {containers: [{image: "$registry1/*", resources: {limits: , $resource1: "?*"}}]}}}}
- policy: {validate: {failureAction: Enforce, pattern: {spec: {containers: [{image: "$registry1/*"}], resources: {limits: {$resource1: "?*"}}}}}}
requests:
- {do: CREATE Pod $ns1/$app1, pod: {containers: [{name: app, image: "$registry1/$app1:1.4", resources: &both {limits: {cpu: "1", memory: 256Mi}}}]}, about: "with an image from `$registry1`, and limits for CPU and memory in its container", want: allowed}
- {do: CREATE Pod $ns1/$app2, pod: {containers: [{name: app, image: "$registry1/$app2:2.0"}]}, about: "with an image from `$registry1`, and no limits", want: denied}
- {do: CREATE Pod $ns1/$app3, pod: {containers: [{name: app, image: "$registry2/$app3:1.1", resources: *both}]}, about: "with an image from `$registry2`, and limits for CPU and memory in its container", want: denied}
- {do: CREATE Pod $ns2/$app4, pod: {containers: [{name: app, image: "$registry1/$app4:3.2", resources: {requests: {cpu: "1", memory: 256Mi}}}]}, about: "with an image from `$registry1`, and requests but no limits", want: denied}
