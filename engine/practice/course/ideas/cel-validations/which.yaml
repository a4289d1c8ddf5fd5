need: "A new Service must have a label `team`, must not be of the type `NodePort`, must not use the port $bad1, and must have a name that does not start with `test-`."
point: Every validation must be true, and the first that is not gives the result. Read each as what is allowed.
forms: [line]
words: {bad: ["22", "23", "2375", "3389"]}
right:
  name: service-rules
  matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [services]}]}
  validations:
  - expression: "object.metadata.?labels.team.orValue('') != ''"
  - expression: "object.spec.type in ['ClusterIP', 'LoadBalancer', 'ExternalName']"
  - expression: "!object.spec.?ports.orValue([]).exists(p, p.port == $bad1)"
  - expression: "!object.metadata.name.startsWith('test-')"
requests:
- {do: CREATE Service $ns1/$app1-test, labels: {owner: $user1}, type: LoadBalancer, want: denied}
- {do: CREATE Service $ns1/$app2, labels: {team: ""}, type: ClusterIP, want: denied}
- {do: CREATE Service $ns1/latest-$app3, labels: {team: $ns1}, type: NodePort, want: denied}
- {do: CREATE Service $ns2/$app4-test, labels: {team: $ns2}, content: {spec: {type: ClusterIP, ports: [{name: https, port: 443}, {name: admin, port: $bad1}]}}, about: with the ports 443 and $bad1, want: denied}
- {do: CREATE Service $ns2/test-$app5, labels: {team: $ns2}, content: {spec: {type: LoadBalancer, ports: [{port: $bad2}]}}, about: with the port $bad2, want: denied}
