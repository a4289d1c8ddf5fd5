title: Three slips
topic: yaml
level: easy
goal: "Deny a new Service of the type `NodePort`, and a new Ingress labelled `public: \"yes\"`. Let all else in. The policy installs and has the right words, and three slips in its YAML change what it means."
start: |
  apiVersion: kyverno.io/v1
  kind: ClusterPolicy
  metadata:
    name: stay-private
  spec:
    rules:
    - name: no-public-ingress
      match:
        any:
        - resources:
            kinds: [Ingress]
            operations: [CREATE]
      validate:
        failureAction: Enforce
        deny:
          conditions:
            all:
            - key: "{{ request.object.metadata.labels.public || '' }}"
              operator: Equals
              value: yes
      name: no-node-port
      match:
        any:
        - resources:
            kinds: [Service]
            operations: [CREATE]
      validate:
        failureAction: Enforce
        pattern:
          spec:
            type: !NodePort
hints:
- How many rules does the list have? Count the dashes.
- Without quotes, `!` starts a YAML tag, and the value is empty.
- Without quotes, `yes` is a boolean.
moral: A policy that installs has only passed a check of its shape. Test it with a request that must be denied, and with one that must get in.
requests:
- {do: CREATE Service shop/web, type: ClusterIP, want: allowed}
- {do: CREATE Service shop/debug, type: NodePort, want: denied}
- {do: CREATE Service shop/edge, type: LoadBalancer, labels: {public: "yes"}, want: allowed}
- {do: CREATE Ingress shop/storefront, labels: {public: "yes"}, want: denied}
- {do: CREATE Ingress shop/admin, labels: {public: "no"}, want: allowed}
- {do: CREATE Ingress shop/metrics, want: allowed}
- {do: UPDATE Ingress shop/portal, labels: {public: "yes"}, oldLabels: {public: "no"}, want: allowed}
- {do: UPDATE Service shop/legacy, type: NodePort, oldContent: {spec: {type: ClusterIP, ports: [{port: 80}]}}, about: that was of the type `ClusterIP`, want: allowed}
solution:
  name: stay-private
  rules:
  - &ingress
    name: no-public-ingress
    match: &ingresses {any: [{resources: {kinds: [Ingress], operations: [CREATE]}}]}
    validate: {failureAction: Enforce, deny: {conditions: {all: [{key: "{{ request.object.metadata.labels.public || '' }}", operator: Equals, value: "yes"}]}}}
  - &service
    name: no-node-port
    match: &services {any: [{resources: {kinds: [Service], operations: [CREATE]}}]}
    validate: {failureAction: Enforce, pattern: {spec: {type: "!NodePort"}}}
cheats:
- rules: [*service]
- rules: [*ingress, {name: no-node-port, match: *services, validate: {failureAction: Enforce, pattern: {spec: {type: ClusterIP}}}}]
- rules: [*service, {name: no-public-ingress, match: *ingresses, validate: {failureAction: Enforce, deny: {conditions: {all: [{key: "{{ request.object.metadata.labels.public || '' }}", operator: Equals, value: yes}]}}}}]
