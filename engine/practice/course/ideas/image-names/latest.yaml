need: Refuse a Pod whose container would run the tag `latest`, written or implied.
point: A pattern sees `image` as it was typed, where a colon may belong to a port. In `images`, the tag is `latest` if there is neither a tag nor a digest.
forms: [decide, denied, choose]
words: {version: ["1.4", "2.0.3", v7, "0.9"], port: ["5000", "8443"]}
common: {name: pin-images, rule: no-latest-tag, match: {any: [{resources: {kinds: [Pod]}}]}}
right:
  validate: {failureAction: Enforce, deny: {conditions: {any: [{key: "{{ images.containers.*.tag }}", operator: AnyIn, value: [latest]}]}}}
mistakes:
- breaks: 1
  policy: {validate: {failureAction: Enforce, pattern: {spec: {containers: [{image: "!*:latest"}]}}}}
- breaks: 2
  policy: {validate: {failureAction: Enforce, pattern: {spec: {containers: [{image: "*:* & !*:latest"}]}}}}
- breaks: 0
  policy: {validate: {failureAction: Enforce, deny: {conditions: {any: [{key: "{{ images.containers.*.name }}", operator: AnyIn, value: ["*:latest"]}]}}}}
requests:
- {do: CREATE Pod $ns1/$app1, by: $user1, image: "ghcr.io/$ns1/$app1:latest", want: denied}
- {do: CREATE Pod $ns1/$app2, by: $user1, image: $ns1/$app2, want: denied}
- {do: CREATE Pod $ns1/$app3, by: $user1, image: "registry.example.com:$port1/$app3", want: denied}
- {do: CREATE Pod $ns1/$app1, by: $user1, image: "registry.example.com:$port1/$app1:$version1", want: allowed}
- {do: CREATE Pod $ns1/$app2, by: $user1, image: "ghcr.io/$ns1/$app2@sha256:…", want: allowed}
- {do: CREATE Pod $ns1/$app4, by: $user1, image: "$app4:$version2", want: allowed}
