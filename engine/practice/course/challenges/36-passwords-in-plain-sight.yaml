title: Passwords in plain sight
topic: foreach
level: hard
goal: Deny a Pod in which a container or an init container has an environment variable whose name ends in `_PASSWORD`, unless that variable comes from `valueFrom.secretKeyRef`. Other variables are free, and `env` is optional.
common: {name: no-plain-passwords, rule: each-variable, match: {any: [{resources: {kinds: [Pod]}}]}}
start: {validate: {failureAction: Enforce, foreach: [{list: request.object.spec.containers, pattern: {env: [{valueFrom: {secretKeyRef: {name: "?*"}}}]}}]}}
hints:
- Loop over the variables, and not only over the containers. Nest a `foreach`, or flatten the lists with `[]`.
- "`request.object.spec.[containers, initContainers][]` gives both sorts of container."
- Pick the variables with a precondition on `element.name`, or with a conditional anchor.
moral: Loop over the thing that is judged. Then a precondition can pick, and the pattern stays short.
requests:
- {do: CREATE Pod shop/web, pod: {containers: [{name: app, image: "nginx:1.27", env: [{name: MODE, value: fast}]}]}, about: with a plain `MODE`, want: allowed}
- {do: CREATE Pod shop/plain, about: with no `env`, want: allowed}
- do: CREATE Pod shop/api
  pod: {containers: [{name: app, image: "nginx:1.27", env: [{name: MIN_PASSWORD_LENGTH, value: "12"}, {name: DB_PASSWORD, valueFrom: {secretKeyRef: {name: db, key: password}}}]}]}
  about: with a plain `MIN_PASSWORD_LENGTH`, and a `DB_PASSWORD` from a Secret
  want: allowed
- do: CREATE Pod shop/cart
  pod: {containers: [{name: logs, image: "busybox:1.36"}, {name: app, image: "nginx:1.27", env: [{name: MODE, value: fast}, {name: DB_PASSWORD, value: example}]}]}
  about: with a plain `DB_PASSWORD` in its second container
  want: denied
- do: CREATE Pod shop/ledger
  pod: {initContainers: [{name: migrate, image: "migrate:4.18", env: [{name: ADMIN_PASSWORD, value: example}]}], containers: [{name: app, image: "nginx:1.27", env: [{name: MODE, value: fast}]}]}
  about: with a plain `ADMIN_PASSWORD` in an init container
  want: denied
- do: CREATE Pod shop/mailer
  pod: {containers: [{name: app, image: "nginx:1.27", env: [{name: SMTP_PASSWORD, valueFrom: {configMapKeyRef: {name: mail, key: password}}}]}]}
  about: with an `SMTP_PASSWORD` from a ConfigMap
  want: denied
solution:
  validate:
    failureAction: Enforce
    foreach:
    - list: "request.object.spec.[containers, initContainers][].env[]"
      preconditions: {all: [{key: "{{ element.name }}", operator: Equals, value: "*_PASSWORD"}]}
      pattern: {valueFrom: {secretKeyRef: {name: "?*"}}}
cheats:
- {validate: {failureAction: Enforce, foreach: [{list: "request.object.spec.containers[].env[]", pattern: {(name): "*_PASSWORD", valueFrom: {secretKeyRef: {name: "?*"}}}}]}}
- {validate: {failureAction: Enforce, foreach: [{list: "request.object.spec.[containers, initContainers][].env[]", pattern: {(name): "*_PASSWORD", valueFrom: "*"}}]}}
- {validate: {failureAction: Enforce, foreach: [{list: "request.object.spec.[containers, initContainers][].env[]", pattern: {(name): "*PASSWORD*", valueFrom: {secretKeyRef: {name: "?*"}}}}]}}
