title: Passwords in the open
topic: jmespath
level: medium
goal: "Deny a new Pod if a container or an init container sets an environment variable whose name ends in `_PASSWORD` with a plain `value`. One that uses `valueFrom` is fine, and so is a Pod with no variables."
common: {name: no-plain-passwords, rule: check-env, match: {any: [{resources: {kinds: [Pod], operations: [CREATE]}}]}}
start: {validate: {failureAction: Enforce, message: Take passwords from a Secret., deny: {conditions: {all: [{key: "{{ request.object.spec.containers[*].env[?ends_with(name, '_PASSWORD')] | length(@) }}", operator: GreaterThan, value: 0}]}}}}
hints:
- "`containers[*].env[?…]` gives a list for each container, so `length` counts containers."
- "`request.object.spec.[initContainers, containers][].env[]` is one flat list of all the variables. Filter it after a pipe."
- "In a filter, a key by itself is true where it is set: `[?ends_with(name, '_PASSWORD') && value]`."
moral: Flatten first, then filter, then count. An empty list inside a list is still an item.
requests:
- do: CREATE Pod shop/web
  pod: {containers: [{name: app, image: "shop:3.2", env: [{name: LOG_LEVEL, value: info}]}]}
  about: with a plain `LOG_LEVEL`
  want: allowed
- do: CREATE Pod shop/api
  pod: {containers: [{name: app, image: "shop:3.2"}, {name: proxy, image: "proxy:1.4", env: [{name: PORT, value: "5432"}, {name: DB_PASSWORD, value: changeme}]}]}
  about: with a plain `DB_PASSWORD` in its second container
  want: denied
- do: CREATE Pod shop/ledger
  pod: {initContainers: [{name: migrate, image: "shop:3.2", env: [{name: ADMIN_PASSWORD, value: changeme}]}], containers: [{name: app, image: "shop:3.2"}]}
  about: with a plain `ADMIN_PASSWORD` in an init container
  want: denied
- do: CREATE Pod shop/cart
  pod: {containers: [{name: app, image: "shop:3.2", env: [{name: MODE, value: live}, {name: DB_PASSWORD, valueFrom: {secretKeyRef: {name: db, key: password}}}]}]}
  about: with a plain `MODE`, and `DB_PASSWORD` from a Secret
  want: allowed
- do: CREATE Pod shop/mailer
  pod: {containers: [{name: app, image: "shop:3.2", env: [{name: DB_PASSWORD_FILE, value: /run/db}]}]}
  about: with a plain `DB_PASSWORD_FILE`
  want: allowed
- {do: CREATE Pod shop/static, about: with no variables, want: allowed}
solution:
  validate:
    failureAction: Enforce
    message: Take passwords from a Secret.
    deny:
      conditions:
        all:
        - key: >-
            {{ request.object.spec.[initContainers, containers][].env[] | [?ends_with(name, '_PASSWORD') && value] | length(@) }}
          operator: GreaterThan
          value: 0
cheats:
- {validate: {failureAction: Enforce, deny: {conditions: {all: [{key: "{{ request.object.spec.containers[].env[] | [?ends_with(name, '_PASSWORD') && value] | length(@) }}", operator: GreaterThan, value: 0}]}}}}
- {validate: {failureAction: Enforce, deny: {conditions: {all: [{key: "{{ request.object.spec.[initContainers, containers][].env[] | [?ends_with(name, '_PASSWORD')] | length(@) }}", operator: GreaterThan, value: 0}]}}}}
- {validate: {failureAction: Enforce, deny: {conditions: {all: [{key: "{{ request.object.spec.[initContainers, containers][].env[] | [?contains(name, '_PASSWORD') && value] | length(@) }}", operator: GreaterThan, value: 0}]}}}}
