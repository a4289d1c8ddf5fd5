need: Demand a signature on every image of the account `$ns1` on Docker Hub (`docker.io`, or `index.docker.io`), and on no other.
point: Kyverno puts `docker.io/` before an image that names no registry, and never before a pattern. An image that fits no pattern is let in unchecked.
forms: [decide, decide, choose]
words: {version: ["1.4", "2.0.3", v7, "0.9"]}
common: {name: signed-images, rule: check-signature, match: {any: [{resources: {kinds: [Pod]}}]}}
right:
  verifyImages: [{imageReferences: ["docker.io/$ns1/*", "index.docker.io/$ns1/*"], failureAction: Enforce, attestors: [{entries: [{keys: {publicKeys: "k8s://kyverno/signing-key"}}]}]}]
mistakes:
- breaks: 0
  policy: {verifyImages: [{imageReferences: ["$ns1/*"], failureAction: Enforce, attestors: [{entries: [{keys: {publicKeys: "k8s://kyverno/signing-key"}}]}]}]}
- breaks: 0
  policy: {verifyImages: [{imageReferences: ["docker.io/library/$ns1/*"], failureAction: Enforce, attestors: [{entries: [{keys: {publicKeys: "k8s://kyverno/signing-key"}}]}]}]}
- breaks: 3
  policy: {verifyImages: [{imageReferences: ["*/$ns1/*"], failureAction: Enforce, attestors: [{entries: [{keys: {publicKeys: "k8s://kyverno/signing-key"}}]}]}]}
- breaks: 1
  policy: {verifyImages: [{imageReferences: ["index.docker.io/$ns1/*"], failureAction: Enforce, attestors: [{entries: [{keys: {publicKeys: "k8s://kyverno/signing-key"}}]}]}]}
requests:
- {do: CREATE Pod $ns1/$app1, by: $user1, image: "$ns1/$app1:$version1", want: undecided}
- {do: CREATE Pod $ns1/$app2, by: $user1, image: docker.io/$ns1/$app2, want: undecided}
- {do: CREATE Pod $ns1/$app3, by: $user2, image: "index.docker.io/$ns1/$app3:$version2", want: undecided}
- {do: CREATE Pod $ns1/$app1, by: $user2, image: "ghcr.io/$ns1/$app1:$version1", want: allowed}
- {do: CREATE Pod $ns1/$app2, by: $user1, image: "$ns2/$app2:$version3", want: allowed}
