title: Denied for saying nothing
topic: cel-validations
level: medium
goal: "Deny a new Pod if any container or init container has `privileged: true`. Let every other Pod in, also one that says nothing about it."
common:
  name: no-privileged-containers
  matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}]}
start: {validations: [{expression: "object.spec.containers.exists(c, c.securityContext.privileged == false)", message: Containers may not be privileged.}]}
hints:
- "Both `securityContext` and `privileged` may be absent: `c.?securityContext.privileged.orValue(false)`."
- One harmless container is not enough. Which macro asks about every item?
- "`+` joins two lists, and `object.spec.?initContainers.orValue([])` is always one."
moral: Say what every item must be, and give each optional step a default that means what Kubernetes does without it.
requests:
- {do: CREATE Pod shop/web, about: with no `securityContext`, want: allowed}
- do: CREATE Pod shop/api
  pod: {containers: [{name: app, image: "shop:3.2", securityContext: {privileged: false}}, {name: agent, image: "agent:2.1", securityContext: {privileged: true}}]}
  about: whose second container is privileged
  want: denied
- do: CREATE Pod shop/search
  pod: {initContainers: [{name: tune, image: "busybox:1.37", securityContext: {privileged: true}}], containers: [{name: app, image: "shop:3.2"}]}
  about: with a privileged init container
  want: denied
- do: CREATE Pod shop/cart
  pod: {initContainers: [{name: migrate, image: "shop:3.2"}], containers: [{name: app, image: "shop:3.2", securityContext: {runAsNonRoot: true}}]}
  about: with a plain init container, and a container that sets only `runAsNonRoot`
  want: allowed
- do: CREATE Pod shop/mailer
  pod: {containers: [{name: app, image: "shop:3.2", securityContext: {privileged: false}}]}
  about: "with `privileged: false`"
  want: allowed
solution:
  validations:
  - expression: |-
      (object.spec.containers + object.spec.?initContainers.orValue([]))
        .all(c, !c.?securityContext.privileged.orValue(false))
    message: Containers may not be privileged.
cheats:
- validations: [{expression: "object.spec.containers.all(c, !c.?securityContext.privileged.orValue(false))"}]
- validations: [{expression: "(object.spec.containers + object.spec.?initContainers.orValue([])).exists(c, !c.?securityContext.privileged.orValue(false))"}]
- validations: [{expression: "(object.spec.containers + object.spec.?initContainers.orValue([])).all(c, !has(c.securityContext) || !c.securityContext.privileged)"}]
- validations: [{expression: "(object.spec.containers + object.spec.?initContainers.orValue([])).all(c, !c.?securityContext.privileged.hasValue())"}]
