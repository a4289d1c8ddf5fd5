need: Deny a new Pod that would run as the ServiceAccount `default`.
point: "A Pod that names no account reaches Kyverno with `serviceAccountName: default`. The field is never absent or empty, so only a test of its value can catch that Pod."
forms: [decide, denied, choose]
common: {name: own-account, rule: check-account, match: {any: [{resources: {kinds: [Pod], operations: [CREATE]}}]}}
right: {validate: {failureAction: Enforce, pattern: {spec: {serviceAccountName: "!default"}}}}
mistakes:
- policy: {validate: {failureAction: Enforce, pattern: {spec: {serviceAccountName: "?*"}}}}
- policy:
    validate: {failureAction: Enforce, deny: {conditions: {all: [{key: "{{ request.object.spec.serviceAccountName || 'unset' }}", operator: Equals, value: unset}]}}}
- breaks: 1
  policy: {validate: {failureAction: Enforce, pattern: {spec: {X(serviceAccountName): default}}}}
requests:
- {do: CREATE Pod $ns1/$app1, about: that names no ServiceAccount, want: denied}
- do: CREATE Pod $ns1/$app2
  about: "with `serviceAccountName: $app2`"
  pod: {serviceAccountName: $app2, containers: [{name: app, image: "$app2:1.4"}]}
  want: allowed
- do: CREATE Pod $ns2/$app3
  about: "with `serviceAccountName: default`"
  pod: {serviceAccountName: default, containers: [{name: app, image: "$app3:2.0"}]}
  want: denied
- {do: CREATE Pod $ns2/$app4, by: $tools1/$robot1, about: that names no ServiceAccount, want: denied}
