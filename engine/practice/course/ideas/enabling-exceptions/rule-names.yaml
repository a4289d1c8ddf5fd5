need: Exceptions are turned on. The rule `no-latest-tag` of `pin-images` enforces on Pods. Let each $apps1 in `$ns1` use the tag `latest`, and let its Pods start.
point: A controller is checked by the rule's `autogen-` copy, and its Pods by the rule itself. An exception must name both rules, and match both kinds.
forms: [decide, denied, choose]
body: pin-images
common: {match: {any: [{resources: {kinds: [Pod]}}]}}
words: {both: ["no-latest-tag, autogen-no-latest-tag", '"*no-latest-tag"']}
right:
  exception: {exceptions: [{policyName: pin-images, ruleNames: [$both1]}], match: {any: [{resources: {kinds: [Pod, $apps1], namespaces: [$ns1]}}]}}
mistakes:
- policy:
    exception: {exceptions: [{policyName: pin-images, ruleNames: [no-latest-tag]}], match: {any: [{resources: {kinds: [Pod, $apps1], namespaces: [$ns1]}}]}}
- breaks: 1
  policy:
    exception: {exceptions: [{policyName: pin-images, ruleNames: ["autogen-*"]}], match: {any: [{resources: {kinds: [Pod, $apps1], namespaces: [$ns1]}}]}}
- breaks: 1
  policy:
    exception: {exceptions: [{policyName: pin-images, ruleNames: [$both2]}], match: {any: [{resources: {kinds: [$apps1], namespaces: [$ns1]}}]}}
requests:
- {do: CREATE $apps1 $ns1/$app1, by: $user1, image: "nginx:latest", want: allowed}
- {do: CREATE Pod $ns1/$app1-0, by: $user1, image: "nginx:latest", want: allowed}
- {do: CREATE $apps1 $ns2/$app2, by: $user2, image: "redis:latest", want: denied}
- {do: CREATE $apps2 $ns1/$app3, by: $user2, image: "redis:latest", want: denied}
- {do: CREATE Pod $ns2/$app4, by: $user3, image: "nginx:1.27", want: allowed}
