need: Label each $kind1 once, when it is created. Later edits are left alone.
point: A mutate rule with no `operations` gets both CREATE and UPDATE. For creation alone, list `CREATE` in `operations`, under `resources`.
body: add-label
right: {match: {any: [{resources: {kinds: [$kind1], operations: [CREATE]}}]}}
mistakes:
- breaks: 1
  policy: {match: {any: [{resources: {kinds: [$kind1]}}]}}
- breaks: 1
  policy: {match: {any: [{resources: {kinds: [$kind1]}}]}, exclude: {any: [{resources: {operations: [DELETE]}}]}}
- refused: true
  policy: {match: {any: [{resources: {kinds: [$kind1]}, operations: [CREATE]}]}}
requests:
- {do: CREATE $kind1 $ns1/$app1, by: $user1, want: applies}
- {do: UPDATE $kind1 $ns1/$app1, by: $user1, want: spared}
- {do: DELETE $kind1 $ns1/$app2, by: $user1, want: spared}
- {do: CREATE $kind1 $ns2/$app3, by: $tools1/$robot1, want: applies}
