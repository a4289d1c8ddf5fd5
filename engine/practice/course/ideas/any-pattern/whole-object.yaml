need: Each container must come from `$registry1` or from `$registry2`. A Pod may use both.
point: Each pattern of `anyPattern` must fit the whole object alone, and a list in a pattern is read only for its first item. A choice for each item is `|` in the value.
forms: [decide, denied, choose]
words: {registry: [registry.example.com, images.example.org, hub.example.net]}
common: {name: two-registries, rule: check-images, match: {any: [{resources: {kinds: [Pod]}}]}}
right: {validate: {failureAction: Enforce, pattern: {spec: {containers: [{image: "$registry1/* | $registry2/*"}]}}}}
mistakes:
- breaks: 2
  policy: {validate: {failureAction: Enforce, anyPattern: [{spec: {containers: [{image: "$registry1/*"}]}}, {spec: {containers: [{image: "$registry2/*"}]}}]}}
- breaks: 3
  policy: {validate: {failureAction: Enforce, anyPattern: [{spec: {^(containers): [{image: "$registry1/*"}]}}, {spec: {^(containers): [{image: "$registry2/*"}]}}]}}
- breaks: 1
  policy: {validate: {failureAction: Enforce, anyPattern: [{spec: {containers: [{image: "$registry1/*"}, {image: "$registry2/*"}]}}]}}
requests:
- {do: CREATE Pod $ns1/$app1, image: "$registry1/$app1:1.4", want: allowed}
- {do: CREATE Pod $ns1/$app2, image: "$registry2/$app2:1.4", want: allowed}
- do: CREATE Pod $ns1/$app3
  pod: {containers: [{name: app, image: "$registry1/$app3:1.4"}, {name: logs, image: "$registry2/logs:2.0"}]}
  about: with one container from `$registry1` and one from `$registry2`
  want: allowed
- do: CREATE Pod $ns2/$app4
  pod: {containers: [{name: app, image: "$registry2/$app4:1.4"}, {name: logs, image: "$registry3/logs:2.0"}]}
  about: with one container from `$registry2` and one from `$registry3`
  want: denied
- {do: CREATE Pod $ns2/$app5, image: "$registry3/$app5:1.4", want: denied}
