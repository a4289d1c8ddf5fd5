need: Demand a signature on the images of `registry.example.com`. Let those under `$other1/` in as they are written.
point: "`skipImageReferences` spares an image only its signature, and its patterns too must cover the whole name. `mutateDigest` and `verifyDigest` still hold unless they are turned off."
forms: [decide, decide, choose]
words: {other: [vendor, sandbox, mirrored], version: ["1.4", "2.0.3", v7, "0.9"]}
common: {name: signed-images, rule: check-signature, match: {any: [{resources: {kinds: [Pod]}}]}}
right:
  verifyImages: [{imageReferences: ["registry.example.com/*"], skipImageReferences: ["registry.example.com/$other1/*"], mutateDigest: false, verifyDigest: false, failureAction: Enforce, attestors: [{entries: [{keys: {publicKeys: "k8s://kyverno/signing-key"}}]}]}]
mistakes:
- breaks: 0
  policy: {verifyImages: [{imageReferences: ["registry.example.com/*"], skipImageReferences: ["registry.example.com/$other1/*"], mutateDigest: false, failureAction: Enforce, attestors: [{entries: [{keys: {publicKeys: "k8s://kyverno/signing-key"}}]}]}]}
- breaks: 0
  policy: {verifyImages: [{imageReferences: ["registry.example.com/*"], skipImageReferences: ["registry.example.com/$other1/*"], verifyDigest: false, failureAction: Enforce, attestors: [{entries: [{keys: {publicKeys: "k8s://kyverno/signing-key"}}]}]}]}
- breaks: 1
  policy: {verifyImages: [{imageReferences: ["registry.example.com/*"], skipImageReferences: ["$other1/*"], mutateDigest: false, verifyDigest: false, failureAction: Enforce, attestors: [{entries: [{keys: {publicKeys: "k8s://kyverno/signing-key"}}]}]}]}
requests:
- {do: CREATE Pod $ns1/$app1, by: $user1, image: "registry.example.com/$other1/$app1:$version1", want: allowed}
- {do: CREATE Pod $ns1/$app2, by: $user1, image: "registry.example.com/$other1/$app2@sha256:…", want: allowed}
- {do: CREATE Pod $ns2/$app3, by: $user2, image: "registry.example.com/$ns2/$app3@sha256:…", want: undecided}
- {do: CREATE Pod $ns2/$app4, by: $user2, image: "ghcr.io/$other1/$app4:$version2", want: allowed}
