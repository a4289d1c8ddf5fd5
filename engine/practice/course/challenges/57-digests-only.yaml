title: Digests, and nothing more
topic: image-digests
level: easy
goal: Nothing here is signed yet. Refuse a Pod that names an image from `registry.example.com` without a digest, and let every other Pod in. Kyverno must not need the registry for that.
common: {name: pinned-images, rule: require-digest, match: {any: [{resources: {kinds: [Pod]}}]}}
start:
  verifyImages: [{imageReferences: ["registry.example.com/*"], verifyDigest: true, failureAction: Enforce}]
hints:
- Two more switches are on, though they are not written.
- "`mutateDigest` asks the registry for a missing digest, and `required` refuses an image that no attestor has verified. Set both to `false`."
moral: "`mutateDigest`, `verifyDigest` and `required` are on when they are left out."
requests:
- {do: CREATE Pod shop/web, image: "registry.example.com/shop/web@sha256:…", want: allowed}
- {do: CREATE Pod shop/web, image: "registry.example.com/shop/web:1.4", want: denied}
- {do: CREATE Pod shop/web, image: "registry.example.com/shop/web:1.4@sha256:…", want: allowed}
- {do: CREATE Pod shop/db, image: "postgres@sha256:…", initImage: registry.example.com/shop/migrate, want: denied}
- {do: CREATE Pod shop/db, image: "postgres:17", want: allowed}
solution:
  verifyImages: [{imageReferences: ["registry.example.com/*"], verifyDigest: true, mutateDigest: false, required: false, failureAction: Enforce}]
cheats:
- verifyImages: [{imageReferences: ["registry.example.com/*"], required: false, failureAction: Enforce}]
- verifyImages: [{imageReferences: ["*"], mutateDigest: false, required: false, failureAction: Enforce}]
- verifyImages: [{imageReferences: ["registry.example.com/*"], mutateDigest: false, required: false, failureAction: Audit}]
