need: "Nobody may delete a $core1 labelled `$key1: forever`. Everything else stays possible."
point: A `deny` can stop a deletion, where a pattern gives no result. With no `operations` it also gets CREATE and UPDATE, and it blocks only under `Enforce`.
forms: [decide, status, denied, choose]
words: {key: [keep, retain, protect]}
common: {name: keep-forever, rule: no-deleting}
right:
  match: {any: [{resources: {kinds: [$core1], operations: [DELETE]}}]}
  validate: {failureAction: Enforce, deny: {conditions: {all: [{key: "{{ request.oldObject.metadata.labels.$key1 || '' }}", operator: Equals, value: forever}]}}}
mistakes:
- policy:
    match: {any: [{resources: {kinds: [$core1], operations: [DELETE]}}]}
    validate: {failureAction: Enforce, pattern: {metadata: {=(labels): {=($key1): "!forever"}}}}
- breaks: 2
  policy:
    match: {any: [{resources: {kinds: [$core1]}}]}
    validate: {failureAction: Enforce, deny: {conditions: {all: [{key: "{{ request.object.metadata.labels.$key1 || '' }}", operator: Equals, value: forever}]}}}
- breaks: 1
  policy:
    match: {any: [{resources: {kinds: [$core1], operations: [DELETE]}}]}
    validate: {failureAction: Enforce, deny: {conditions: {all: [{key: "{{ request.oldObject.metadata.labels.$key1 || '' }}", operator: NotEquals, value: forever}]}}}
- policy:
    match: {any: [{resources: {kinds: [$core1], operations: [DELETE]}}]}
    validate: {deny: {conditions: {all: [{key: "{{ request.oldObject.metadata.labels.$key1 || '' }}", operator: Equals, value: forever}]}}}
requests:
- {do: DELETE $core1 $ns1/$app1, by: $user1, labels: {$key1: forever}, want: denied}
- {do: DELETE $core1 $ns1/$app2, by: $user1, labels: {app: $app2}, want: allowed}
- {do: CREATE $core1 $ns1/$app3, by: $user2, labels: {$key1: forever}, want: allowed}
- {do: DELETE $core1 $ns2/$app4, by: $user2, labels: {$key1: a-week}, want: allowed}
- {do: DELETE $core1 $ns2/$app5, by: $tools1/$robot1, labels: {app: $app5, $key1: forever}, want: denied}
