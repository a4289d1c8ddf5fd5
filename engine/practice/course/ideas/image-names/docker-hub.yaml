need: Refuse a Pod that has any image from the registry `docker.io`, written or implied, init containers included.
point: A name is on `docker.io` unless its first part has a dot or a port, or is `localhost`. `images` knows that, and a pattern does not. `images.containers` leaves out init containers.
forms: [decide, denied, choose]
words: {hub: [redis, postgres, busybox, alpine], version: ["1.4", "2.0.3", v7, "0.9"]}
common: {name: no-docker-hub, rule: check-registry, match: {any: [{resources: {kinds: [Pod]}}]}}
right:
  validate: {failureAction: Enforce, deny: {conditions: {any: [{key: "{{ images.*.*.registry[] }}", operator: AnyIn, value: [docker.io]}]}}}
mistakes:
- breaks: 0
  policy: {validate: {failureAction: Enforce, pattern: {spec: {=(initContainers): [{image: "!docker.io/*"}], containers: [{image: "!docker.io/*"}]}}}}
- breaks: 2
  policy: {validate: {failureAction: Enforce, deny: {conditions: {any: [{key: "{{ images.containers.*.registry }}", operator: AnyIn, value: [docker.io]}]}}}}
- breaks: 1
  policy: {validate: {failureAction: Enforce, deny: {conditions: {any: [{key: "{{ images.*.*.path[] }}", operator: AnyIn, value: ["docker.io/*"]}]}}}}
requests:
- {do: CREATE Pod $ns1/$app1, by: $user1, image: "$tools1/$app1:$version1", want: denied}
- {do: CREATE Pod $ns1/$app2, by: $user1, image: "docker.io/library/$hub1:$version2", want: denied}
- {do: CREATE Pod $ns1/$app3, by: $user1, image: "ghcr.io/$ns1/$app3:$version1", initImage: $hub2, want: denied}
- {do: CREATE Pod $ns1/$app1, by: $user1, image: "$tools1:5000/$app1:$version1", want: allowed}
- {do: CREATE Pod $ns1/$app2, by: $user1, image: "mirror.example.com/docker.io/$hub1:$version2", want: allowed}
- {do: CREATE Pod $ns1/$app4, by: $user1, image: "localhost/$app4:$version3", want: allowed}
