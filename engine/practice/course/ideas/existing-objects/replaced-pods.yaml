need: Deny Pods whose image has the tag `latest`. The StatefulSet `$app1` in `$ns1` has such an image, and is older than this policy.
point: An object that already fails may be updated, and may be deleted. Each new Pod is a `CREATE` with no old object, so it is judged afresh, whoever sends it.
forms: [decide, denied]
body: pin-images
words: {image: [nginx, httpd, redis, memcached]}
right: {match: {any: [{resources: {kinds: [Pod]}}]}}
requests:
- {do: UPDATE StatefulSet $ns1/$app1, by: $user1, image: "$image1:latest", labels: {tier: $tier1}, oldLabels: {tier: $tier2}, about: and leaves its image as it was, want: allowed}
- {do: CREATE Pod $ns1/$app1-0, by: kube-system/statefulset-controller, image: "$image1:latest", want: denied}
- {do: DELETE Pod $ns1/$app1-1, by: $user1, image: "$image1:latest", want: allowed}
- {do: CREATE StatefulSet $ns2/$app1, by: $user2, image: "$image1:latest", want: denied}
- do: UPDATE StatefulSet $ns1/$app1
  by: $user2
  pod: {containers: [{name: app, image: "$image2:latest"}]}
  oldPod: {containers: [{name: app, image: "$image1:latest"}]}
  about: from the image `$image1:latest` to `$image2:latest`
  want: allowed
- do: UPDATE StatefulSet $ns1/$app2
  by: $user3
  pod: {containers: [{name: app, image: "$image2:latest"}]}
  oldPod: {containers: [{name: app, image: "$image2:2.4"}]}
  about: from the image `$image2:2.4` to `$image2:latest`
  want: denied
