need: "Deny a new $core1 that is labelled `$key1: disabled`. Let every other in."
point: A key with a dot needs double quotes around that key alone, or the dot is one more step. A missing key is an error, and a default after `||` also stands in for a wrong path.
forms: [decide, denied, status, choose]
words: {key: [backup.policy, audit.mode, scan.schedule, log.shipping]}
common: {name: keep-safeguards, rule: not-disabled, match: {any: [{resources: {kinds: [$core1], operations: [CREATE]}}]}}
right: {validate: {failureAction: Enforce, deny: {conditions: {all: [{key: "{{ request.object.metadata.labels.\"$key1\" || '' }}", operator: Equals, value: disabled}]}}}}
mistakes:
- policy: {validate: {failureAction: Enforce, deny: {conditions: {all: [{key: "{{ request.object.metadata.labels.$key1 || '' }}", operator: Equals, value: disabled}]}}}}
- breaks: 2
  policy: {validate: {failureAction: Enforce, deny: {conditions: {all: [{key: "{{ request.object.metadata.labels.\"$key1\" }}", operator: Equals, value: disabled}]}}}}
- policy: {validate: {failureAction: Enforce, deny: {conditions: {all: [{key: "{{ request.object.metadata.\"labels.$key1\" || '' }}", operator: Equals, value: disabled}]}}}}
- refused: true
  policy: {validate: {failureAction: Enforce, deny: {conditions: {all: [{key: "{{ request.object.metadata.labels['$key1'] || '' }}", operator: Equals, value: disabled}]}}}}
requests:
- {do: CREATE $core1 $ns1/$app1, labels: {$key1: disabled}, want: denied}
- {do: CREATE $core1 $ns1/$app2, labels: {$key1: standard}, want: allowed}
- {do: CREATE $core1 $ns1/$app3, labels: {$key2: disabled}, want: allowed}
- {do: CREATE $core1 $ns2/$app4, want: allowed}
- {do: CREATE $core1 $ns2/$app5, labels: {$key1: disabled, tier: $tier1}, want: denied}
