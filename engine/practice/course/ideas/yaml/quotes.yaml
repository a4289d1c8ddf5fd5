need: "Deny a new $core1 that is labelled `$flag1: \"$truth1\"` or `revision: \"$count1\"`."
point: A label is always text. Without quotes, `true`, `yes` and `on` are booleans and digits are a number, and `Equals` finds no label equal to either. The policy still installs.
forms: [decide, denied, choose]
words: {flag: [debug, public, legacy, insecure], truth: ["true", "yes", "on"]}
common: {name: banned-labels, rule: check-labels, match: {any: [{resources: {kinds: [$core1], operations: [CREATE]}}]}}
right: {validate: {failureAction: Enforce, deny: {conditions: {any: [{key: &flag "{{ request.object.metadata.labels.$flag1 || '' }}", operator: Equals, value: "$truth1"}, {key: &revision "{{ request.object.metadata.labels.revision || '' }}", operator: Equals, value: "$count1"}]}}}}
mistakes:
- policy: {validate: {failureAction: Enforce, deny: {conditions: {any: [{key: *flag, operator: Equals, value: $truth1}, {key: *revision, operator: Equals, value: "$count1"}]}}}}
- breaks: 1
  policy: {validate: {failureAction: Enforce, deny: {conditions: {any: [{key: *flag, operator: Equals, value: "$truth1"}, {key: *revision, operator: Equals, value: $count1}]}}}}
- policy: {validate: {failureAction: Enforce, deny: {conditions: {any: [{key: *flag, operator: Equals, value: $truth1}, {key: *revision, operator: Equals, value: $count1}]}}}}
requests:
- {do: CREATE $core1 $ns1/$app1, labels: {$flag1: "$truth1"}, want: denied}
- {do: CREATE $core1 $ns1/$app2, labels: {revision: "$count1"}, want: denied}
- {do: CREATE $core1 $ns1/$app3, labels: {$flag1: "$truth1", revision: "$count2"}, want: denied}
- {do: CREATE $core1 $ns2/$app4, labels: {$flag2: "$truth1"}, want: allowed}
- {do: CREATE $core1 $ns2/$app5, labels: {revision: "$count3"}, want: allowed}
