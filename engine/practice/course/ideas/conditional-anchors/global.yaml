need: A Pod in which any container runs `$image1` must select the node pool `$pool1`. Other Pods may run anywhere.
point: "`<()` is a condition for the whole pattern. In a list, one item that fits it is enough, and with none the result is `skip`. The field that has the anchor is never a demand."
forms: [status, status, denied, choose]
words: {image: [cuda, ffmpeg, spark], pool: [gpu, compute, large]}
common: {name: heavy-work, rule: check-pool, match: {any: [{resources: {kinds: [Pod]}}]}}
right: {validate: {failureAction: Enforce, pattern: {spec: {containers: [{<(image): "$image1:*"}], nodeSelector: {pool: $pool1}}}}}
mistakes:
- breaks: 2
  policy: {validate: {failureAction: Enforce, pattern: {spec: {containers: [{=(image): "$image1:*"}], nodeSelector: {pool: $pool1}}}}}
- breaks: 3
  policy: {validate: {failureAction: Enforce, pattern: {spec: {containers: [{image: "$image1:*"}], nodeSelector: {<(pool): $pool1}}}}}
- breaks: 1
  policy: {validate: {failureAction: Enforce, pattern: {spec: {containers: [{<(image): "$image1:*"}], =(nodeSelector): {pool: $pool1}}}}}
requests:
- {do: CREATE Pod $ns1/$app1, pod: {nodeSelector: {pool: $pool1}, containers: [{name: app, image: "$image1:3.2"}]}, about: which runs `$image1:3.2` and selects the pool `$pool1`, want: allowed}
- do: CREATE Pod $ns1/$app2
  pod: {containers: [{name: logs, image: "busybox:1.36"}, {name: app, image: "$image1:3.2"}]}
  about: which runs `busybox:1.36` and `$image1:3.2`, and has no `nodeSelector`
  want: denied
- {do: CREATE Pod $ns1/$app3, about: "which runs `nginx:1.27`, and has no `nodeSelector`", want: allowed}
- {do: CREATE Pod $ns2/$app4, pod: {nodeSelector: {pool: general}, containers: [{name: app, image: "$image1:3.1"}]}, about: which runs `$image1:3.1` and selects the pool `general`, want: denied}
- do: CREATE Pod $ns2/$app5
  pod: {nodeSelector: {pool: $pool1}, containers: [{name: app, image: "$image1:3.1"}, {name: logs, image: "busybox:1.36"}]}
  about: which runs `$image1:3.1` and `busybox:1.36`, and selects the pool `$pool1`
  want: allowed
- {do: CREATE Pod $ns2/$app6, pod: {nodeSelector: {pool: general}, containers: [{name: app, image: "nginx:1.27"}]}, about: which runs `nginx:1.27` and selects the pool `general`, want: allowed}
