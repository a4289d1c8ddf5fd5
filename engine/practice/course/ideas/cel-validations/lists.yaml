need: Decide as the old rule does, in a ValidatingPolicy.
point: A `foreach` becomes `all`, since `exists` is content with one item. A wildcard becomes `startsWith` or `endsWith`, since `==` takes `*` as it is and `contains` looks anywhere.
forms: [decide, denied, choose]
words: {registry: [registry.example.com, images.example.org, cr.example.net]}
before:
  common: {match: {any: [{resources: {kinds: [Pod], operations: [CREATE]}}]}}
  validate: {failureAction: Enforce, foreach: [{list: request.object.spec.containers, pattern: {image: "$registry1/*"}}]}
common:
  name: own-registry
  matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}]}
right: {validations: [{expression: "object.spec.containers.all(c, c.image.startsWith('$registry1/'))"}]}
mistakes:
- breaks: 1
  policy: {validations: [{expression: "object.spec.containers.exists(c, c.image.startsWith('$registry1/'))"}]}
- policy: {validations: [{expression: "object.spec.containers.all(c, c.image == '$registry1/*')"}]}
- breaks: 2
  policy: {validations: [{expression: "object.spec.containers.all(c, c.image.contains('$registry1/'))"}]}
requests:
- {do: CREATE Pod $ns1/$app1, image: "$registry1/$app1:1.4", want: allowed}
- do: CREATE Pod $ns1/$app2
  pod: {containers: [{name: app, image: "$registry1/$app2:2.0"}, {name: proxy, image: "nginx:1.27"}]}
  about: with the images `$registry1/$app2:2.0` and `nginx:1.27`
  want: denied
- {do: CREATE Pod $ns1/$app3, image: "mirror.test/$registry1/$app3:1.1", want: denied}
- {do: CREATE Pod $ns2/$app4, image: "$registry2/$app4:3.2", want: denied}
- do: CREATE Pod $ns2/$app5
  pod: {containers: [{name: app, image: "$registry1/$app5:2.0"}, {name: proxy, image: "$registry1/nginx:1.27"}]}
  about: with the images `$registry1/$app5:2.0` and `$registry1/nginx:1.27`
  want: allowed
