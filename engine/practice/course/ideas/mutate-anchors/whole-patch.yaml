need: "Label a new Pod `backup: daily` if one of its containers runs a `$store1` image, unless it has a `backup` label of its own."
point: "`<()` holds back the whole patch unless some item fits. `()` in a list does not: the label is written either way. A rule that changes nothing gives `skip`."
forms: [status, choose]
words: {store: [postgres, mariadb, redis, mongo]}
common: {name: back-up-stores, rule: add-backup, match: {any: [{resources: {kinds: [Pod], operations: [CREATE]}}]}}
right: {mutate: {patchStrategicMerge: {metadata: {labels: {+(backup): daily}}, spec: {containers: [{<(image): "$store1:*"}]}}}}
mistakes:
- breaks: 1
  policy: {mutate: {patchStrategicMerge: {metadata: {labels: {+(backup): daily}}, spec: {containers: [{(image): "$store1:*"}]}}}}
- policy: {mutate: {patchStrategicMerge: {metadata: {labels: {+(backup): daily}}, spec: {containers: [{<(image): "$store1"}]}}}}
- breaks: 2
  policy: {mutate: {patchStrategicMerge: {metadata: {labels: {backup: daily}}, spec: {containers: [{<(image): "$store1:*"}]}}}}
requests:
- {do: CREATE Pod $ns1/$app1, image: "$store1:$count1.2", has: {metadata.labels.backup: daily}}
- {do: CREATE Pod $ns1/$app2, image: "$app2:1.4", has: {metadata.labels.backup: null}}
- {do: CREATE Pod $ns2/$app3, labels: {backup: weekly}, image: "$store1:$count2.0", has: {metadata.labels.backup: weekly}}
- do: CREATE Pod $ns2/$app4
  about: with the images `$app4:2.0` and `$store1:$count1.2`
  pod: {containers: [{name: app, image: "$app4:2.0"}, {name: store, image: "$store1:$count1.2"}]}
  has: {metadata.labels.backup: daily}
