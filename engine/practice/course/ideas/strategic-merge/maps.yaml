need: "In the data of each ConfigMap, set `mode: $mode1` and remove the key `$old1`. The other keys stay."
point: A patch is merged into a map key by key. A key that it leaves out stays, an empty string is a value like any other, and `null` removes. `$$patch` with `replace` turns the merging off.
forms: [object, choose]
look: [data]
words: {old: [legacy, canary, trial, debug], mode: [strict, standard, relaxed]}
common: {name: tidy-settings, rule: set-mode, match: {any: [{resources: {kinds: [ConfigMap]}}]}}
right: {mutate: {patchStrategicMerge: {data: {mode: $mode1, $old1: null}}}}
mistakes:
- policy: {mutate: {patchStrategicMerge: {data: {mode: $mode1}}}}
- policy: {mutate: {patchStrategicMerge: {data: {mode: $mode1, $old1: ""}}}}
- policy: {mutate: {patchStrategicMerge: {data: {$$patch: replace, mode: $mode1}}}}
requests:
- do: CREATE ConfigMap $ns1/$app1
  about: with the keys `owner` and `$old1`
  content: {data: {owner: $user1, $old1: "true"}}
  has: {data: {owner: $user1, mode: $mode1}}
- do: CREATE ConfigMap $ns1/$app2
  about: with the keys `env`, `mode` and `$old1`
  content: {data: {env: $env1, mode: $mode2, $old1: "true"}}
  has: {data: {env: $env1, mode: $mode1}}
- do: UPDATE ConfigMap $ns2/$app3
  about: "with `mode: $mode1`, and the keys `tier` and `$old1`"
  content: {data: {mode: $mode1, tier: $tier1, $old1: "false"}}
  has: {data: {tier: $tier1, mode: $mode1}}
- do: CREATE ConfigMap $ns2/$app4
  about: with the keys `mode` and `owner`
  content: {data: {mode: $mode3, owner: $user2}}
  has: {data: {owner: $user2, mode: $mode1}}
