title: Empty promises
topic: patterns
level: easy
goal: Deny a Service unless it has an `owner` label that is not empty, and every one of its ports has a name. The names are up to the owner.
common: {name: service-basics, rule: owner-and-names, match: {any: [{resources: {kinds: [Service]}}]}}
start: {validate: {failureAction: Enforce, pattern: {metadata: {labels: {owner: "*"}}, spec: {ports: [{name: http}, {name: metrics}]}}}}
hints: [Every port is held against the first item of the pattern's list., "`*` fits an empty text too."]
moral: One item in a pattern speaks for the whole list, and `?*` is how to say “something”.
requests:
- {do: CREATE Service shop/web, labels: {owner: dana}, content: {spec: {ports: [{name: http, port: 80}, {name: metrics, port: 9090}]}}, about: with the ports `http` and `metrics`, want: allowed}
- {do: CREATE Service shop/db, labels: {owner: x}, content: {spec: {ports: [{name: sql, port: 5432}]}}, about: with the port `sql`, want: allowed}
- {do: CREATE Service shop/api, labels: {owner: ""}, content: {spec: {ports: [{name: http, port: 80}]}}, about: with the port `http`, want: denied}
- {do: CREATE Service shop/cart, content: {spec: {ports: [{name: http, port: 80}]}}, about: with no labels and the port `http`, want: denied}
- {do: CREATE Service shop/mailer, labels: {owner: dana}, about: with a port that has no name, want: denied}
solution: {validate: {failureAction: Enforce, pattern: {metadata: {labels: {owner: "?*"}}, spec: {ports: [{name: "?*"}]}}}}
cheats:
- {validate: {failureAction: Enforce, pattern: {metadata: {labels: {owner: "*"}}, spec: {ports: [{name: "?*"}]}}}}
- {validate: {failureAction: Enforce, pattern: {metadata: {labels: {owner: "?*"}}, spec: {ports: [{name: "http | metrics"}]}}}}
- {validate: {failureAction: Audit, pattern: {metadata: {labels: {owner: "?*"}}, spec: {ports: [{name: "?*"}]}}}}
