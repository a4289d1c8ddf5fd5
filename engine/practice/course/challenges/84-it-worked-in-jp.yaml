title: It worked in `jp`
topic: jp
level: easy
goal: On a manifest, `kyverno jp query` showed that this expression says whether a container has the Pod's own name. In the rule it denies every Pod. Repair it, so that a Pod is allowed only if one of its containers has its name.
common:
  name: main-container
  rule: named-after-the-pod
  match: {any: [{resources: {kinds: [Pod]}}]}
start:
  validate:
    failureAction: Enforce
    message: Name one container after the Pod.
    deny: {conditions: {any: [{key: "{{ contains(spec.containers[].name, metadata.name) }}", operator: Equals, value: false}]}}
hints: ["In a rule, the manifest is `request.object`.", "The expression has two paths from the top, and each needs it."]
moral: "`jp query` starts at the manifest, which a rule calls `request.object`. Each path from the top needs that prefix."
requests:
- {do: CREATE Pod shop/web, pod: {containers: [{name: web, image: "web:1.2"}]}, about: with one container named `web`, want: allowed}
- {do: CREATE Pod shop/cart, pod: {containers: [{name: web, image: "web:1.2"}]}, about: with one container named `web`, want: denied}
- {do: CREATE Pod shop/api, pod: {containers: [{name: proxy, image: "envoy:1.31"}, {name: api, image: "api:2.0"}]}, about: with the containers `proxy` and `api`, want: allowed}
- {do: CREATE Pod shop/api, pod: {containers: [{name: api, image: "api:2.0"}, {name: proxy, image: "envoy:1.31"}]}, about: with the containers `api` and `proxy`, want: allowed}
- {do: CREATE Pod shop/mail, pod: {containers: [{name: mailer, image: "mailer:1.0"}]}, about: with one container named `mailer`, want: denied}
solution:
  validate:
    failureAction: Enforce
    message: Name one container after the Pod.
    deny: {conditions: {any: [{key: "{{ contains(request.object.spec.containers[].name, request.object.metadata.name) }}", operator: Equals, value: false}]}}
cheats:
- validate:
    failureAction: Enforce
    deny: {conditions: {any: [{key: "{{ contains(request.object.spec.containers[].name, metadata.name) }}", operator: Equals, value: false}]}}
- validate:
    failureAction: Enforce
    deny: {conditions: {any: [{key: "{{ request.object.spec.containers[0].name }}", operator: NotEquals, value: "{{ request.object.metadata.name }}"}]}}
- validate:
    failureAction: Audit
    deny: {conditions: {any: [{key: "{{ contains(request.object.spec.containers[].name, request.object.metadata.name) }}", operator: Equals, value: false}]}}
