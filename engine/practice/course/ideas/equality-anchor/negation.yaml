need: The Pods of a $apps1 may have no `hostPath` volume. Other volumes are fine.
point: "`X()` forbids its field, and reads no value, in the pattern or in the object. Put it on the one field that must go, and not on the list around it."
forms: [decide, denied, choose]
words: {path: [/var/log, /etc, /var/run, /data]}
# The rule is on a controller, whose template gets no volume from the API server.
common: {name: no-host-paths, rule: check-volumes, match: {any: [{resources: {kinds: [$apps1]}}]}}
right: {validate: {failureAction: Enforce, pattern: {spec: {template: {spec: {=(volumes): [{X(hostPath): "null"}]}}}}}}
mistakes:
- breaks: 1
  policy: {validate: {failureAction: Enforce, pattern: {spec: {template: {spec: {X(volumes): [{hostPath: "*"}]}}}}}}
- policy: {validate: {failureAction: Enforce, pattern: {spec: {template: {spec: {volumes: [{X(hostPath): "null"}]}}}}}}
- breaks: 2
  policy: {validate: {failureAction: Enforce, pattern: {spec: {template: {spec: {X(hostPath): "null"}}}}}}
- breaks: 1
  policy: {validate: {failureAction: Enforce, pattern: {spec: {template: {spec: {=(volumes): [{hostPath: "!*"}]}}}}}}
requests:
- {do: CREATE $apps1 $ns1/$app1, about: with no volumes, want: allowed}
- {do: CREATE $apps1 $ns1/$app2, pod: {containers: [{name: app, image: "$app2:1.4"}], volumes: [{name: scratch, emptyDir: {}}]}, about: with an `emptyDir` volume, want: allowed}
- {do: CREATE $apps1 $ns1/$app3, pod: {containers: [{name: app, image: "$app3:1.4"}], volumes: [{name: node, hostPath: {path: $path1}}]}, about: with a `hostPath` volume, want: denied}
- do: CREATE $apps1 $ns2/$app4
  pod: {containers: [{name: app, image: "$app4:1.4"}], volumes: [{name: settings, configMap: {name: $app4}}, {name: node, hostPath: {path: $path2}}]}
  about: with a `configMap` volume and a `hostPath` volume
  want: denied
- {do: CREATE $apps1 $ns2/$app5, pod: {containers: [{name: app, image: "$app5:1.4"}], volumes: [{name: settings, configMap: {name: $app5}}]}, about: with a `configMap` volume, want: allowed}
