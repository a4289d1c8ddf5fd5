title: The patch that leaves no trace
topic: strategic-merge
level: easy
goal: The Pods of every Deployment must get the pull secret `registry-login`, beside any that they have. The rule reports a change, and the stored Deployment has none.
common: {name: pull-secret, rule: add-pull-secret, match: {any: [{resources: {kinds: [Deployment]}}]}}
start: {mutate: {patchStrategicMerge: {spec: {imagePullSecrets: [{name: registry-login}]}}}}
hints: ["A patch is written from the top of the object. Where does a Deployment keep the spec of its Pods?", "It is under `spec.template.spec`."]
moral: The API server drops a field that the kind does not have, without a word. Look at the stored object, and not only at the rule's result.
requests:
- {do: CREATE Deployment shop/web, has: {"spec.template.spec.imagePullSecrets[].name": [registry-login]}, must: "Its Pods must get `registry-login`."}
- do: CREATE Deployment shop/api
  about: with the pull secret `vendor-login`
  pod: {imagePullSecrets: [{name: vendor-login}], containers: [{name: app, image: "nginx:1.27"}]}
  has: {"sort(spec.template.spec.imagePullSecrets[].name)": [registry-login, vendor-login]}
  must: "Its Pods must keep `vendor-login`, and get `registry-login`."
- do: UPDATE Deployment shop/cart
  about: that has the pull secret `registry-login` already
  pod: {imagePullSecrets: [{name: registry-login}], containers: [{name: app, image: "nginx:1.27"}]}
  has: {"spec.template.spec.imagePullSecrets[].name": [registry-login]}
  must: "Its Pods must have `registry-login` only once."
solution: {mutate: {patchStrategicMerge: {spec: {template: {spec: {imagePullSecrets: [{name: registry-login}]}}}}}}
cheats:
- {mutate: {patchStrategicMerge: {spec: {template: {imagePullSecrets: [{name: registry-login}]}}}}}
- {mutate: {patchStrategicMerge: {spec: {template: {spec: {+(imagePullSecrets): [{name: registry-login}]}}}}}}
- mutate:
    patchesJson6902: |-
      - op: add
        path: /spec/template/spec/imagePullSecrets/-
        value: {name: registry-login}
