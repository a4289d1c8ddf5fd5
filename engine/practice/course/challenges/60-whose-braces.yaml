title: Whose braces?
topic: substitution
level: easy
goal: "Give each new Service the annotation `alert`, with a text such as `{{ instance }} is down, call search`. The braces are for the monitoring system, and must arrive as they are. The last word is the label `example.com/team`, or `platform` where that is missing."
common: {name: alert-text, rule: annotate, match: {any: [{resources: {kinds: [Service], operations: [CREATE]}}]}}
start: {mutate: {patchStrategicMerge: {metadata: {annotations: {alert: '{{ instance }} is down, call {{ request.object.metadata.labels.example.com/team }}'}}}}}
hints:
- A backslash before `{{` keeps those braces from Kyverno.
- The label's key needs double quotes, and a default after `||`.
- "With both kinds of quotes and a backslash in one value, write `alert: |-` and put the text on the next line. YAML then needs no quotes of its own."
moral: Escape the braces that are not Kyverno's, quote a key that is not one word, and give a default to what may be missing.
requests:
- {do: CREATE Service shop/web, labels: {example.com/team: search}, has: {metadata.annotations.alert: "{{ instance }} is down, call search"}}
- {do: CREATE Service shop/api, labels: {example.com/team: checkout}, has: {metadata.annotations.alert: "{{ instance }} is down, call checkout"}}
- {do: CREATE Service shop/cart, labels: {team: checkout}, has: {metadata.annotations.alert: "{{ instance }} is down, call platform"}}
- {do: CREATE Service billing/ledger, has: {metadata.annotations.alert: "{{ instance }} is down, call platform"}}
solution:
  mutate:
    patchStrategicMerge:
      metadata:
        annotations:
          alert: |-
            \{{ instance }} is down, call {{ request.object.metadata.labels."example.com/team" || 'platform' }}
cheats:
- {mutate: {patchStrategicMerge: {metadata: {annotations: {alert: '\{{ instance }} is down, call {{ request.object.metadata.labels."example.com/team" }}'}}}}}
- {mutate: {patchStrategicMerge: {metadata: {annotations: {alert: '\{{ instance }} is down, call \{{ request.object.metadata.labels.example.com/team }}'}}}}}
- {mutate: {patchStrategicMerge: {metadata: {annotations: {alert: '\{{ instance }} is down, call search'}}}}}
