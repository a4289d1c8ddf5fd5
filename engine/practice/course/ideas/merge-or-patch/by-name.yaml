need: The container `app` of each Deployment has `REGION=$region1` exactly once, beside its other variables.
point: A merge finds the container and the variable by `name`, so it can run any number of times. A JSON patch goes by position, and neither looks at what is there nor knows that it has run before.
forms: [object, choose]
look: [spec.template.spec.containers.name, spec.template.spec.containers.env]
words: {region: [east, west, north, south]}
common: {name: set-region, rule: add-region, match: {any: [{resources: {kinds: [Deployment]}}]}}
right: {mutate: {patchStrategicMerge: {spec: {template: {spec: {containers: [{name: app, env: [{name: REGION, value: $region1}]}]}}}}}}
mistakes:
- policy:
    mutate:
      patchesJson6902: |-
        - op: add
          path: /spec/template/spec/containers/0/env/-
          value: {name: REGION, value: $region1}
- policy:
    mutate:
      patchesJson6902: |-
        - op: add
          path: /spec/template/spec/containers/0/env
          value: [{name: REGION, value: $region1}]
- policy:
    mutate:
      patchesJson6902: |-
        - op: replace
          path: /spec/template/spec/containers/0/env/0
          value: {name: REGION, value: $region1}
requests:
- do: UPDATE Deployment $ns1/$app1
  about: whose container has `TZ=UTC` and `REGION=$region1`
  pod: {containers: [{name: app, image: "$app1:1.4", env: [{name: TZ, value: UTC}, {name: REGION, value: $region1}]}]}
  has: {"sort(spec.template.spec.containers[0].env[].value)": [UTC, $region1]}
- do: UPDATE Deployment $ns1/$app2
  about: whose container has `REGION=$region2` and `TZ=UTC`
  pod: {containers: [{name: app, image: "$app2:3.1", env: [{name: REGION, value: $region2}, {name: TZ, value: UTC}]}]}
  has: {"sort(spec.template.spec.containers[0].env[].value)": [UTC, $region1]}
- do: CREATE Deployment $ns2/$app3
  about: with the containers `proxy` and `app`, in that order, and no variables
  pod: {containers: [{name: proxy, image: "envoy:1.31"}, {name: app, image: "$app3:1.0"}]}
  has: {"spec.template.spec.containers[?env].name": [app], "spec.template.spec.containers[].env[].value": [$region1]}
- {do: CREATE Deployment $ns2/$app4, about: whose container has no variables, has: {"spec.template.spec.containers[0].env[].value": [$region1]}}
