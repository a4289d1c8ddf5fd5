need: The Pods of each Deployment tolerate `$taint1`, exactly once. Their other tolerations stay.
point: "`tolerations` has no merge key: a merge replaces the list, and `+()` adds nothing to a list that is there. A JSON patch appends, on every update too, unless a precondition stops it."
forms: [object, choose]
look: [spec.template.spec.tolerations.key]
words: {taint: [spot, gpu, arm, dedicated, batch]}
common: {name: tolerate-taint, rule: add-toleration, match: {any: [{resources: {kinds: [Deployment]}}]}}
right:
  preconditions: {all: [{key: $taint1, operator: AnyNotIn, value: "{{ request.object.spec.template.spec.tolerations[].key || '' }}"}]}
  mutate:
    patchesJson6902: |-
      - op: add
        path: /spec/template/spec/tolerations/-
        value: {key: $taint1, operator: Exists}
mistakes:
- breaks: 1
  policy:
    mutate:
      patchesJson6902: |-
        - op: add
          path: /spec/template/spec/tolerations/-
          value: {key: $taint1, operator: Exists}
- policy: {mutate: {patchStrategicMerge: {spec: {template: {spec: {tolerations: [{key: $taint1, operator: Exists}]}}}}}}
- policy: {mutate: {patchStrategicMerge: {spec: {template: {spec: {+(tolerations): [{key: $taint1, operator: Exists}]}}}}}}
- policy:
    preconditions: {all: [{key: $taint1, operator: AnyNotIn, value: "{{ request.object.spec.template.spec.tolerations[].key || '' }}"}]}
    mutate:
      patchesJson6902: |-
        - op: add
          path: /spec/template/spec/tolerations
          value: [{key: $taint1, operator: Exists}]
requests:
- do: CREATE Deployment $ns1/$app1
  about: that tolerates `$taint2`
  pod: {tolerations: [{key: $taint2, operator: Exists}], containers: [{name: app, image: "$app1:1.4"}]}
  has: {"spec.template.spec.tolerations[].key": [$taint2, $taint1]}
- do: UPDATE Deployment $ns1/$app2
  about: that tolerates `$taint3` and `$taint1`
  pod: {tolerations: [{key: $taint3, operator: Exists}, {key: $taint1, operator: Exists}], containers: [{name: app, image: "$app2:3.1"}]}
  has: {"spec.template.spec.tolerations[].key": [$taint3, $taint1]}
- do: UPDATE Deployment $ns2/$app3
  about: that tolerates `$taint2` and `$taint4`
  pod: {tolerations: [{key: $taint2, operator: Exists}, {key: $taint4, operator: Exists}], containers: [{name: app, image: "$app3:1.0"}]}
  has: {"spec.template.spec.tolerations[].key": [$taint2, $taint4, $taint1]}
- {do: CREATE Deployment $ns2/$app4, about: with no tolerations, has: {"spec.template.spec.tolerations[].key": [$taint1]}}
