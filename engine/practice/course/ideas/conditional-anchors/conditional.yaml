need: A container named `$sidecar1` must come from `$registry1`. Other containers may run anything.
point: "`()` picks the items to check, and the plain fields beside it are the demand. If it picks none, the result is `skip`. A plain field or `=()` picks nothing, and must fit in every item."
forms: [status, status, denied, choose]
words: {sidecar: [logs, proxy, metrics], registry: [registry.example.com, images.example.org, hub.example.net]}
common: {name: trusted-sidecar, rule: check-sidecar, match: {any: [{resources: {kinds: [Pod]}}]}}
right: {validate: {failureAction: Enforce, pattern: {spec: {containers: [{(name): $sidecar1, image: "$registry1/*"}]}}}}
mistakes:
- breaks: 1
  policy: {validate: {failureAction: Enforce, pattern: {spec: {containers: [{name: $sidecar1, (image): "$registry1/*"}]}}}}
- policy: {validate: {failureAction: Enforce, pattern: {spec: {containers: [{=(name): $sidecar1, image: "$registry1/*"}]}}}}
- breaks: 1
  policy: {validate: {failureAction: Enforce, pattern: {spec: {containers: [{(name): $sidecar1, (image): "$registry1/*"}]}}}}
- breaks: 2
  policy: {validate: {failureAction: Enforce, pattern: {spec: {containers: [{name: $sidecar1, image: "$registry1/*"}]}}}}
requests:
- do: CREATE Pod $ns1/$app1
  pod: {containers: [{name: app, image: "$app1:1.4"}, {name: $sidecar1, image: "$registry1/$sidecar1:2.0"}]}
  about: in which `app` runs `$app1:1.4` and `$sidecar1` runs `$registry1/$sidecar1:2.0`
  want: allowed
- do: CREATE Pod $ns1/$app2
  pod: {containers: [{name: app, image: "$app2:1.4"}, {name: $sidecar1, image: "$sidecar1:2.0"}]}
  about: in which `app` runs `$app2:1.4` and `$sidecar1` runs `$sidecar1:2.0`
  want: denied
- {do: CREATE Pod $ns1/$app3, pod: {containers: [{name: app, image: "$app3:1.4"}]}, about: "whose only container, `app`, runs `$app3:1.4`", want: allowed}
- {do: CREATE Pod $ns2/$app4, pod: {containers: [{name: app, image: "$registry1/$app4:1.4"}]}, about: "whose only container, `app`, runs `$registry1/$app4:1.4`", want: allowed}
- do: CREATE Pod $ns2/$app5
  pod: {containers: [{name: app, image: "$registry1/$app5:1.4"}, {name: $sidecar1, image: "$sidecar1:2.0"}]}
  about: in which `app` runs `$registry1/$app5:1.4` and `$sidecar1` runs `$sidecar1:2.0`
  want: denied
