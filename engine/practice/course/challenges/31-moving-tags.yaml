title: Moving tags
topic: pattern-operators
level: easy
goal: Deny a Pod if one of its `containers` has the tag `latest`, the tag `nightly`, or no tag. Any other tag is fine. No registry here has a port in its name.
common: {name: pin-images, rule: fixed-tags, match: {any: [{resources: {kinds: [Pod]}}]}}
start: {validate: {failureAction: Enforce, pattern: {spec: {containers: [{image: "!*:latest | !*:nightly"}]}}}}
hints: ["No image has both tags, so one side of the `|` is always true.", An image that has a tag fits `*:*`.]
moral: Prohibitions join with `&`. And a pattern sees the image as it is written, with no default tag.
requests:
- {do: CREATE Pod shop/web, image: "nginx:latest", want: denied}
- {do: CREATE Pod shop/api, image: "registry.example.com/api:nightly", want: denied}
- {do: CREATE Pod shop/cart, image: registry.example.com/cart, want: denied}
- {do: CREATE Pod shop/mailer, image: "nginx:1.27", want: allowed}
- {do: CREATE Pod shop/news, image: "registry.example.com/latest-news:stable", want: allowed}
- {do: CREATE Pod shop/worker, pod: {containers: [{name: app, image: "nginx:1.27"}, {name: logs, image: "busybox:latest"}]}, about: with a second container that runs `busybox:latest`, want: denied}
solution: {validate: {failureAction: Enforce, pattern: {spec: {containers: [{image: "*:* & !*:latest & !*:nightly"}]}}}}
cheats:
- {validate: {failureAction: Enforce, pattern: {spec: {containers: [{image: "!*:latest & !*:nightly"}]}}}}
- {validate: {failureAction: Enforce, pattern: {spec: {containers: [{image: "*:* & !*latest* & !*nightly*"}]}}}}
- {validate: {failureAction: Enforce, pattern: {spec: {containers: [{image: "*:*.*"}]}}}}
