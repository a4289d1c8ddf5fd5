need: Each $kind1 must name its `$key1`, in a label or in an annotation. Either will do.
point: Within one pattern every field must fit. Under `anyPattern` one pattern is enough, so one that fits by an absent `=()` field lets the object in.
forms: [decide, denied, choose]
words: {key: [owner, contact, team]}
common: {name: label-or-annotation, rule: check-metadata, match: {any: [{resources: {kinds: [$kind1]}}]}}
right: {validate: {failureAction: Enforce, anyPattern: [{metadata: {labels: {$key1: "?*"}}}, {metadata: {annotations: {$key1: "?*"}}}]}}
mistakes:
- policy: {validate: {failureAction: Enforce, anyPattern: [{metadata: {labels: {$key1: "?*"}, annotations: {$key1: "?*"}}}]}}
- breaks: 2
  policy: {validate: {failureAction: Enforce, anyPattern: [{metadata: {labels: {$key1: "?*"}}}, {metadata: {=(annotations): {$key1: "?*"}}}]}}
- breaks: 2
  policy: {validate: {failureAction: Enforce, pattern: {metadata: {=(labels): {=($key1): "?*"}, =(annotations): {=($key1): "?*"}}}}}
requests:
- {do: CREATE $kind1 $ns1/$app1, labels: {$key1: $user1}, want: allowed}
- {do: CREATE $kind1 $ns1/$app2, labels: {app: $app2}, annotations: {$key1: $user2}, want: allowed}
- {do: CREATE $kind1 $ns1/$app3, labels: {app: $app3}, want: denied}
- {do: CREATE $kind1 $ns2/$app4, labels: {$key1: ""}, annotations: {$key1: $user1}, want: allowed}
- {do: CREATE $kind1 $ns2/$app5, labels: {$key2: $user1}, annotations: {$key1: ""}, want: denied}
