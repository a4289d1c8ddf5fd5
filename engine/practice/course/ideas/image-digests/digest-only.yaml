need: Refuse an image from `registry.example.com` that has no digest. Check no signature, and change nothing.
point: "`mutateDigest`, `verifyDigest` and `required` are on unless they are turned off. The first asks the registry for a missing digest, the second demands one, and the third cannot be met without `attestors`."
forms: [decide, status, choose]
words: {version: ["1.4", "2.0.3", v7, "0.9"]}
common: {name: pinned-images, rule: require-digest, match: {any: [{resources: {kinds: [Pod]}}]}}
right:
  verifyImages: [{imageReferences: ["registry.example.com/*"], mutateDigest: false, required: false, failureAction: Enforce}]
mistakes:
- breaks: 1
  policy: {verifyImages: [{imageReferences: ["registry.example.com/*"], mutateDigest: false, verifyDigest: true, failureAction: Enforce}]}
- breaks: 0
  policy: {verifyImages: [{imageReferences: ["registry.example.com/*"], verifyDigest: true, required: false, failureAction: Enforce}]}
- breaks: 0
  policy: {verifyImages: [{imageReferences: ["registry.example.com/*"], mutateDigest: false, required: false}]}
- breaks: 1
  policy: {verifyImages: [{imageReferences: ["registry.example.com/*"], mutateDigest: false, verifyDigest: false, required: true, failureAction: Enforce}]}
requests:
- {do: CREATE Pod $ns1/$app1, by: $user1, image: "registry.example.com/$ns1/$app1:$version1", want: denied}
- {do: CREATE Pod $ns1/$app1, by: $user1, image: "registry.example.com/$ns1/$app1@sha256:…", want: allowed}
- {do: CREATE Pod $ns1/$app2, by: $user2, image: "registry.example.com/$ns1/$app2:$version2@sha256:…", want: allowed}
- {do: CREATE Pod $ns2/$app3, by: $user2, image: "nginx:1.27", initImage: registry.example.com/$ns2/setup, want: denied}
- {do: CREATE Pod $ns2/$app4, by: $user1, image: "ghcr.io/$ns2/$app4:$version1", want: allowed}
