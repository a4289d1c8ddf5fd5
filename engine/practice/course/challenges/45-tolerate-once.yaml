title: Once is enough
topic: merge-or-patch
level: hard
goal: "A Deployment that is created or updated must end up with one toleration `{key: spot, operator: Exists}`, and with all the others that it has. The rule now throws those away."
common: {name: tolerate-spot, rule: add-toleration, match: {any: [{resources: {kinds: [Deployment]}}]}}
start: {mutate: {patchStrategicMerge: {spec: {template: {spec: {tolerations: [{key: spot, operator: Exists}]}}}}}}
hints:
- "`tolerations` has no merge key. Append with a JSON patch, at `/spec/template/spec/tolerations/-`."
- An append runs again on each update. Add a precondition.
- "`spot` must be `AnyNotIn` the value `{{ request.object.spec.template.spec.tolerations[].key || '' }}`."
moral: Send a mutation its own result. If that changes the object again, the rule is not finished.
requests:
- do: CREATE Deployment shop/web
  about: that tolerates `gpu`
  pod: {tolerations: [{key: gpu, operator: Exists}], containers: [{name: app, image: "nginx:1.27"}]}
  has: {"sort(spec.template.spec.tolerations[].key)": [gpu, spot]}
  must: "Must tolerate `gpu` and `spot`."
- {do: CREATE Deployment shop/api, about: with no tolerations, has: {spec.template.spec.tolerations: [{key: spot, operator: Exists}]}, must: "Must get the one toleration `{key: spot, operator: Exists}`."}
- do: UPDATE Deployment shop/web
  about: that tolerates `gpu` and `spot`
  pod: {tolerations: [{key: gpu, operator: Exists}, {key: spot, operator: Exists}], containers: [{name: app, image: "nginx:1.27"}]}
  has: {"sort(spec.template.spec.tolerations[].key)": [gpu, spot]}
  must: "Must still tolerate `gpu` and `spot`, once each."
- do: UPDATE Deployment shop/cart
  about: that is older than the rule, and tolerates `arm`
  pod: {tolerations: [{key: arm, operator: Exists}], containers: [{name: app, image: "nginx:1.27"}]}
  has: {"sort(spec.template.spec.tolerations[].key)": [arm, spot]}
  must: "Must tolerate `arm` and `spot`."
solution:
  preconditions: {all: [{key: spot, operator: AnyNotIn, value: "{{ request.object.spec.template.spec.tolerations[].key || '' }}"}]}
  mutate:
    patchesJson6902: |-
      - op: add
        path: /spec/template/spec/tolerations/-
        value: {key: spot, operator: Exists}
cheats:
- mutate:
    patchesJson6902: |-
      - {op: add, path: /spec/template/spec/tolerations/-, value: {key: spot, operator: Exists}}
- match: {any: [{resources: {kinds: [Deployment], operations: [CREATE]}}]}
  mutate:
    patchesJson6902: |-
      - {op: add, path: /spec/template/spec/tolerations/-, value: {key: spot, operator: Exists}}
- {mutate: {patchStrategicMerge: {spec: {template: {spec: {+(tolerations): [{key: spot, operator: Exists}]}}}}}}
