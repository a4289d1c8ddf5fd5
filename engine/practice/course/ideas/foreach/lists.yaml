need: No container or init container may use the tag `$tag1`.
point: A loop sees only its `list`, and a list that is absent is empty. Its pattern starts at the element, and its `deny` describes the bad case.
forms: [status, denied, choose]
words: {tag: [latest, nightly, main]}
common: {name: pin-images, rule: each-image, match: {any: [{resources: {kinds: [Pod]}}]}}
right: {validate: {failureAction: Enforce, foreach: [{list: "request.object.spec.[containers, initContainers][]", pattern: {image: "!*:$tag1"}}]}}
mistakes:
- breaks: 2
  policy: {validate: {failureAction: Enforce, foreach: [{list: request.object.spec.containers, pattern: {image: "!*:$tag1"}}]}}
- breaks: 1
  policy: {validate: {failureAction: Enforce, foreach: [{list: request.object.spec.initContainers, pattern: {image: "!*:$tag1"}}]}}
- policy: {validate: {failureAction: Enforce, foreach: [{list: "request.object.spec.[containers, initContainers][]", pattern: {spec: {containers: [{image: "!*:$tag1"}]}}}]}}
- policy:
    validate:
      failureAction: Enforce
      foreach: [{list: "request.object.spec.[containers, initContainers][]", deny: {conditions: {any: [{key: "{{ element.image }}", operator: NotEquals, value: "*:$tag1"}]}}}]
requests:
- {do: CREATE Pod $ns1/$app1, image: "$app1:1.4", want: allowed}
- {do: CREATE Pod $ns1/$app2, pod: {containers: [{name: app, image: "$app2:1.4"}, {name: logs, image: "logs:$tag1"}]}, about: with the containers `$app2:1.4` and `logs:$tag1`, want: denied}
- do: CREATE Pod $ns1/$app3
  pod: {initContainers: [{name: setup, image: "setup:$tag1"}], containers: [{name: app, image: "$app3:1.4"}]}
  about: with the init container `setup:$tag1` and the container `$app3:1.4`
  want: denied
- do: CREATE Pod $ns2/$app4
  pod: {initContainers: [{name: setup, image: "setup:1.0"}], containers: [{name: app, image: "$app4:1.4"}]}
  about: with the init container `setup:1.0` and the container `$app4:1.4`
  want: allowed
- {do: CREATE Pod $ns2/$app5, image: "$app5:$tag1", want: denied}
