need: Each Pod must have a `team` label, the pull secret `$secret1` and a container named `$sidecar1`. All its containers must have a tag other than `latest`.
point: "`^()` is content with one item that fits, and also with a list that is absent. Only a plain field requires the list."
forms: [line, decide]
words: {secret: [registry, mirror, vendor], sidecar: [logs, proxy, metrics]}
common: {name: pod-basics}
right:
  rules:
  - name: check-pod
    match: {any: [{resources: {kinds: [Pod]}}]}
    validate:
      failureAction: Enforce
      pattern:
        metadata: {labels: {team: "?*"}}
        spec: {^(imagePullSecrets): [{name: $secret1}], ^(containers): [{name: $sidecar1}], containers: [{image: "*:* & !*:latest"}]}
  - name: has-secrets
    match: {any: [{resources: {kinds: [Pod]}}]}
    validate: {failureAction: Enforce, pattern: {spec: {imagePullSecrets: "*"}}}
mistakes:
- breaks: 1
  policy:
    rules:
    - name: check-pod
      match: {any: [{resources: {kinds: [Pod]}}]}
      validate:
        failureAction: Enforce
        pattern:
          metadata: {labels: {team: "?*"}}
          spec: {^(imagePullSecrets): [{name: $secret1}], ^(containers): [{name: $sidecar1}], containers: [{image: "*:* & !*:latest"}]}
- policy:
    rules:
    - name: check-pod
      match: {any: [{resources: {kinds: [Pod]}}]}
      validate:
        failureAction: Enforce
        pattern:
          metadata: {labels: {team: "?*"}}
          spec: {imagePullSecrets: [{name: $secret1}], ^(containers): [{name: $sidecar1}], containers: [{image: "*:* & !*:latest"}]}
requests:
- do: CREATE Pod $ns1/$app1
  labels: {team: $ns1}
  pod: {imagePullSecrets: [{name: $secret2}, {name: $secret1}], containers: [{name: app, image: "$app1:1.4"}, {name: $sidecar1, image: "$sidecar1:2.0"}]}
  about: as shown
  want: allowed
- do: CREATE Pod $ns1/$app2
  labels: {team: $ns1}
  pod: {containers: [{name: app, image: "$app2:1.4"}, {name: $sidecar1, image: "$sidecar1:2.0"}]}
  about: as shown
  want: denied
- do: CREATE Pod $ns1/$app3
  labels: {team: $ns1}
  pod: {imagePullSecrets: [{name: $secret2}], containers: [{name: $sidecar1, image: "$sidecar1:2.0"}, {name: app, image: "$app3:1.4"}]}
  about: as shown
  want: denied
- do: CREATE Pod $ns2/$app4
  labels: {team: $ns2}
  pod: {imagePullSecrets: [{name: $secret1}], containers: [{name: app, image: "$app4:1.4"}, {name: $sidecar2, image: "$sidecar1:2.0"}]}
  about: as shown
  want: denied
- do: CREATE Pod $ns2/$app5
  labels: {team: $ns2}
  pod: {imagePullSecrets: [{name: $secret1}], containers: [{name: app, image: $app5}, {name: $sidecar1, image: "$sidecar1:2.0"}]}
  about: as shown
  want: denied
