need: Deny an update that adds, changes or removes the label `tier` of a $core1. Let every other update in.
point: "`request.oldObject` is the object before the update, and `request.object` after it. Either may lack the label, so both need a default, and the same one."
forms: [decide, denied, status, choose]
common: {name: fixed-tier, rule: keep-tier, match: {any: [{resources: {kinds: [$core1], operations: [UPDATE]}}]}}
right: {validate: {failureAction: Enforce, deny: {conditions: {all: [{key: "{{ request.object.metadata.labels.tier || '' }}", operator: NotEquals, value: "{{ request.oldObject.metadata.labels.tier || '' }}"}]}}}}
mistakes:
- breaks: 1
  policy: {validate: {failureAction: Enforce, deny: {conditions: {all: [{key: "{{ request.object.metadata.labels.tier }}", operator: NotEquals, value: "{{ request.oldObject.metadata.labels.tier }}"}]}}}}
- breaks: 1
  policy: {validate: {failureAction: Enforce, deny: {conditions: {all: [{key: "{{ request.object.metadata.labels.tier || 'none' }}", operator: NotEquals, value: "{{ request.oldObject.metadata.labels.tier || '' }}"}]}}}}
- breaks: 2
  policy: {validate: {failureAction: Enforce, deny: {conditions: {all: [{key: "{{ request.object.metadata.labels.tier || '' }}", operator: NotEquals, value: "{{ oldObject.metadata.labels.tier || '' }}"}]}}}}
  refused: true
- policy: {validate: {failureAction: Enforce, deny: {conditions: {all: [{key: "{{ request.object.metadata.labels.tier || '' }}", operator: Equals, value: "{{ request.oldObject.metadata.labels.tier || '' }}"}]}}}}
requests:
- {do: UPDATE $core1 $ns1/$app1, labels: {tier: $tier1}, oldLabels: {tier: $tier2}, want: denied}
- {do: UPDATE $core1 $ns1/$app2, labels: {env: $env1}, oldLabels: {env: $env2}, want: allowed}
- {do: UPDATE $core1 $ns1/$app3, labels: {tier: $tier1, env: $env1}, oldLabels: {tier: $tier1}, want: allowed}
- {do: UPDATE $core1 $ns2/$app4, labels: {env: $env1}, oldLabels: {tier: $tier3, env: $env1}, want: denied}
- {do: UPDATE $core1 $ns2/$app5, labels: {tier: $tier2, env: $env2}, oldLabels: {env: $env2}, want: denied}
