need: "Require the label `owner` of each $core1. Spare only what `$user1` sends to `$ns1`, and anything in `$ns2`."
point: Each dash under `any` starts an entry, and one entry is enough. Fields without a dash between them must all hold. Of a key that is repeated in one entry, only the last counts.
forms: [decide, denied, choose]
common: {background: false, match: {any: [{resources: {kinds: [$core1]}}]}}
right: {exclude: {any: [{subjects: [{kind: User, name: $user1}], resources: {namespaces: [$ns1]}}, {resources: {namespaces: [$ns2]}}]}}
mistakes:
- breaks: 1
  policy: {exclude: {any: [{subjects: [{kind: User, name: $user1}]}, {resources: {namespaces: [$ns1]}}, {resources: {namespaces: [$ns2]}}]}}
- policy: {exclude: {any: [{subjects: [{kind: User, name: $user1}], resources: {namespaces: [$ns1]}, resources: {namespaces: [$ns2]}}]}}
- breaks: 3
  policy: {exclude: {any: [{subjects: [{kind: User, name: $user1}]}, {resources: {namespaces: [$ns1]}, resources: {namespaces: [$ns2]}}]}}
requests:
- {do: CREATE $core1 $ns1/$app1, by: $user1, about: with no labels, want: allowed}
- {do: CREATE $core1 $ns1/$app2, by: $user2, about: with no labels, want: denied}
- {do: CREATE $core1 $ns2/$app3, by: $user2, about: with no labels, want: allowed}
- {do: CREATE $core1 $ns3/$app4, by: $user1, about: with no labels, want: denied}
- {do: CREATE $core1 $ns2/$app5, by: $user1, about: with no labels, want: allowed}
