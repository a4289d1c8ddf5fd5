need: Check each $kind1 whose name starts with `$app1-`.
point: A pattern must cover the whole name. `*` stands for any run of characters and `?` for exactly one; nothing else is special.
body: $check1
right: {match: {any: [{resources: {kinds: [$kind1], names: ["$app1-*"]}}]}}
mistakes:
- policy: {match: {any: [{resources: {kinds: [$kind1], names: ["$app1-.*"]}}]}}
- policy: {match: {any: [{resources: {kinds: [$kind1], names: ["$app1-?"]}}]}}
- breaks: 2
  policy: {match: {any: [{resources: {kinds: [$kind1], names: ["*$app1-*"]}}]}}
- breaks: 3
  policy: {match: {any: [{resources: {kinds: [$kind1], names: ["$app1*"]}}]}}
requests:
- {do: CREATE $kind1 $ns1/$app1-v$count1, want: applies}
- {do: CREATE $kind1 $ns2/$app1-$count2, want: applies}
- {do: CREATE $kind1 $ns1/old-$app1-v$count1, want: spared}
- {do: CREATE $kind1 $ns1/$app1, want: spared}
