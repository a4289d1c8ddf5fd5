title: One capability, for one image
topic: pod-security
level: hard
goal: Enforce `baseline` on Pods, with one hole. An init container that runs a tag of `mesh-setup` may add the capability `NET_ADMIN`. Nothing else is pardoned, not even for that image.
common: {name: pod-security, rule: baseline, match: {any: [{resources: {kinds: [Pod]}}]}}
start: {validate: {failureAction: Enforce, podSecurity: {level: baseline, version: latest, exclude: [{controlName: Capabilities, images: ["*"]}]}}}
hints:
- Narrow `images` first.
- "`restrictedField` and `values` go together, and narrow an entry to some values of one field."
- "The field is `spec.initContainers[*].securityContext.capabilities.add`."
moral: An exclusion can name the control, the image, the field and the value. Give all four, and the hole is no larger than the need.
requests:
- {do: CREATE Pod shop/debug, pod: {containers: [{name: app, image: "busybox:1.36", securityContext: {capabilities: {add: [SYS_ADMIN]}}}]}, about: in which `busybox:1.36` adds `SYS_ADMIN`, want: denied}
- do: CREATE Pod shop/web
  pod: {initContainers: [{name: setup, image: "mesh-setup:1.9", securityContext: {capabilities: {add: [NET_ADMIN]}}}], containers: [{name: app, image: "nginx:1.27"}]}
  about: in which the init container `mesh-setup:1.9` adds `NET_ADMIN`
  want: allowed
- do: CREATE Pod shop/api
  pod: {initContainers: [{name: setup, image: "mesh-setup:2.0", securityContext: {capabilities: {add: [NET_ADMIN, SYS_ADMIN]}}}], containers: [{name: app, image: "nginx:1.27"}]}
  about: in which the init container `mesh-setup:2.0` adds `NET_ADMIN` and `SYS_ADMIN`
  want: denied
- do: CREATE Pod shop/cart
  pod: {initContainers: [{name: setup, image: "busybox:1.36", securityContext: {capabilities: {add: [NET_ADMIN]}}}], containers: [{name: app, image: "nginx:1.27"}]}
  about: in which the init container `busybox:1.36` adds `NET_ADMIN`
  want: denied
- {do: CREATE Pod shop/edge, pod: {containers: [{name: app, image: "mesh-setup:1.9", securityContext: {capabilities: {add: [NET_ADMIN]}}}]}, about: in which the ordinary container `mesh-setup:1.9` adds `NET_ADMIN`, want: denied}
- do: CREATE Pod shop/mailer
  pod: {initContainers: [{name: setup, image: "mesh-setup:1.9", securityContext: {privileged: true}}], containers: [{name: app, image: "nginx:1.27"}]}
  about: in which the init container `mesh-setup:1.9` is privileged
  want: denied
- do: CREATE Deployment shop/ledger
  pod: {initContainers: [{name: setup, image: "mesh-setup:2.0", securityContext: {capabilities: {add: [NET_ADMIN]}}}], containers: [{name: app, image: "nginx:1.27"}]}
  about: in which the init container `mesh-setup:2.0` adds `NET_ADMIN`
  want: allowed
solution:
  validate:
    failureAction: Enforce
    podSecurity:
      level: baseline
      version: latest
      exclude: [{controlName: Capabilities, images: ["mesh-setup:*"], restrictedField: "spec.initContainers[*].securityContext.capabilities.add", values: [NET_ADMIN]}]
cheats:
- {validate: {failureAction: Enforce, podSecurity: {level: baseline, version: latest, exclude: [{controlName: Capabilities, images: ["mesh-setup:*"]}]}}}
- validate:
    failureAction: Enforce
    podSecurity:
      level: baseline
      version: latest
      exclude: [{controlName: Capabilities, images: ["*"], restrictedField: "spec.initContainers[*].securityContext.capabilities.add", values: [NET_ADMIN]}]
