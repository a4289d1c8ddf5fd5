need: Demand a signature on the repository `registry.example.com/$ns1/$app1`, by tag or by digest, and on no other.
point: A pattern must cover the whole name, which ends in `:tag` or in `@digest`. An image that fits is left to its signature, and any other is let in unchecked.
forms: [decide, decide, choose]
words: {version: ["1.4", "2.0.3", v7, "0.9"]}
common: {name: signed-images, rule: check-signature, match: {any: [{resources: {kinds: [Pod]}}]}}
right:
  verifyImages: [{imageReferences: ["registry.example.com/$ns1/$app1:*", "registry.example.com/$ns1/$app1@*"], failureAction: Enforce, attestors: [{entries: [{keys: {publicKeys: "k8s://kyverno/signing-key"}}]}]}]
mistakes:
- breaks: 0
  policy: {verifyImages: [{imageReferences: [registry.example.com/$ns1/$app1], failureAction: Enforce, attestors: [{entries: [{keys: {publicKeys: "k8s://kyverno/signing-key"}}]}]}]}
- breaks: 2
  policy: {verifyImages: [{imageReferences: ["registry.example.com/$ns1/$app1:*"], failureAction: Enforce, attestors: [{entries: [{keys: {publicKeys: "k8s://kyverno/signing-key"}}]}]}]}
- breaks: 4
  policy: {verifyImages: [{imageReferences: ["registry.example.com/$ns1/$app1*"], failureAction: Enforce, attestors: [{entries: [{keys: {publicKeys: "k8s://kyverno/signing-key"}}]}]}]}
- breaks: 3
  policy: {verifyImages: [{imageReferences: ["registry.example.com/$ns1/$app1/*"], failureAction: Enforce, attestors: [{entries: [{keys: {publicKeys: "k8s://kyverno/signing-key"}}]}]}]}
requests:
- {do: CREATE Pod $ns1/$app1, by: $user1, image: "registry.example.com/$ns1/$app1:$version1", want: undecided}
- {do: CREATE Deployment $ns1/$app1, by: $user1, image: registry.example.com/$ns1/$app1, want: undecided}
- {do: CREATE Pod $ns1/$app1, by: $user2, image: "registry.example.com/$ns1/$app1:$version1@sha256:…", want: undecided}
- {do: CREATE Pod $ns2/$app2, by: $user2, image: "nginx:1.27", initImage: "registry.example.com/$ns1/$app1:$version2", want: undecided}
- {do: CREATE Pod $ns1/$app1, by: $user1, image: "registry.example.com/$ns1/$app1-preview:$version2", want: allowed}
- {do: CREATE Pod $ns1/$app1, by: $user1, image: "ghcr.io/$ns1/$app1:$version1", want: allowed}
