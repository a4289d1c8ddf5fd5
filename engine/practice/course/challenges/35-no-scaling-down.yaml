title: Up, but not down
topic: deny
level: medium
goal: "Deny an update that lowers the `replicas` of a Deployment which was labelled `tier: critical` before it. The message must give the old number. Let every other update in. Leave out `kubectl scale`, which another rule covers."
common: {name: hold-capacity, rule: no-scaling-down, match: {any: [{resources: {kinds: [Deployment], operations: [UPDATE]}}]}}
start:
  validate:
    failureAction: Enforce
    message: A critical Deployment may not shrink.
    deny: {conditions: {any: [{key: "{{ request.object.metadata.labels.tier }}", operator: Equals, value: critical}]}}
hints:
- Two things must be true together, so the conditions go under `all`.
- A `value` can be a variable too. Compare `request.object` with `request.oldObject`.
- Read the label from the old object, and give it a default.
moral: A rule about a change reads both objects. Take what protects an object from the old one, or one update removes it.
requests:
- do: UPDATE Deployment shop/checkout
  labels: {tier: critical}
  replicas: 9
  oldContent: {spec: {replicas: 6, selector: {matchLabels: {app: checkout}}, template: {metadata: {labels: {app: checkout}}, spec: {containers: [{name: app, image: "nginx:1.27"}]}}}}
  about: up from 6 replicas
  want: allowed
- do: UPDATE Deployment shop/cart
  labels: {tier: critical}
  replicas: 5
  oldContent: {spec: {replicas: 12, selector: {matchLabels: {app: cart}}, template: {metadata: {labels: {app: cart}}, spec: {containers: [{name: app, image: "nginx:1.27"}]}}}}
  about: down from 12 replicas
  want: denied
  says: "12"
- do: UPDATE Deployment shop/api
  labels: {app: api}
  oldLabels: {tier: critical}
  replicas: 3
  oldContent: {spec: {replicas: 4, selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}, spec: {containers: [{name: app, image: "nginx:1.27"}]}}}}
  about: down from 4 replicas
  want: denied
  says: "4"
- do: UPDATE Deployment shop/mailer
  replicas: 1
  oldContent: {spec: {replicas: 4, selector: {matchLabels: {app: mailer}}, template: {metadata: {labels: {app: mailer}}, spec: {containers: [{name: app, image: "nginx:1.27"}]}}}}
  about: down from 4 replicas. It has no labels
  want: allowed
- do: UPDATE Deployment shop/reports
  labels: {tier: critical}
  oldLabels: {tier: batch}
  replicas: 2
  oldContent: {spec: {replicas: 4, selector: {matchLabels: {app: reports}}, template: {metadata: {labels: {app: reports}}, spec: {containers: [{name: app, image: "nginx:1.27"}]}}}}
  about: down from 4 replicas
  want: allowed
- {do: UPDATE Deployment shop/ledger, labels: {tier: critical, env: prod}, oldLabels: {tier: critical}, about: and leaves its replicas as they are, want: allowed}
solution:
  validate:
    failureAction: Enforce
    message: "A critical Deployment may not shrink from {{ request.oldObject.spec.replicas }} replicas."
    deny:
      conditions:
        all:
        - {key: "{{ request.oldObject.metadata.labels.tier || '' }}", operator: Equals, value: critical}
        - {key: "{{ request.object.spec.replicas }}", operator: LessThan, value: "{{ request.oldObject.spec.replicas }}"}
cheats:
- validate:
    failureAction: Enforce
    message: "It had {{ request.oldObject.spec.replicas }} replicas."
    deny:
      conditions:
        all:
        - {key: "{{ request.object.metadata.labels.tier || '' }}", operator: Equals, value: critical}
        - {key: "{{ request.object.spec.replicas }}", operator: LessThan, value: "{{ request.oldObject.spec.replicas }}"}
- validate:
    failureAction: Enforce
    message: "It had {{ request.oldObject.spec.replicas }} replicas."
    deny:
      conditions:
        all:
        - {key: "{{ request.oldObject.metadata.labels.tier }}", operator: Equals, value: critical}
        - {key: "{{ request.object.spec.replicas }}", operator: LessThan, value: "{{ request.oldObject.spec.replicas }}"}
