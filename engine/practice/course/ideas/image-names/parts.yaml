need: Annotate each Pod with the registry and the whole repository of its container `app`.
point: "`registry` is the host, or `docker.io` if none is written. `path` is what follows it, up to the tag, and `name` is the last part of that. `reference` is the whole."
forms: [object]
look: [metadata.annotations]
words: {version: ["1.4", "2.0.3", v7, "0.9"]}
common: {name: note-origin, rule: annotate, match: {any: [{resources: {kinds: [Pod]}}]}}
right:
  mutate: {patchStrategicMerge: {metadata: {annotations: {from: "{{ images.containers.app.registry }}", image: "{{ images.containers.app.path }}"}}}}
mistakes:
- breaks: 0
  policy: {mutate: {patchStrategicMerge: {metadata: {annotations: {from: "{{ images.containers.app.registry }}", image: "{{ images.containers.app.name }}"}}}}}
- breaks: 0
  policy: {mutate: {patchStrategicMerge: {metadata: {annotations: {from: "{{ images.containers.app.registry }}", image: "{{ images.containers.app.reference }}"}}}}}
- breaks: 1
  policy: {mutate: {patchStrategicMerge: {metadata: {annotations: {from: "{{ split(request.object.spec.containers[0].image, '/')[0] }}", image: "{{ images.containers.app.path }}"}}}}}
requests:
- {do: CREATE Pod $ns1/$app1, by: $user1, image: "ghcr.io/$ns1/$app1:$version1", has: {metadata.annotations.from: ghcr.io, metadata.annotations.image: $ns1/$app1}}
- {do: CREATE Pod $ns1/$app2, by: $user1, image: "$tools1/$app2:$version2", has: {metadata.annotations.from: docker.io, metadata.annotations.image: $tools1/$app2}}
- {do: CREATE Pod $ns2/$app3, by: $user2, image: "$tools1:5000/$ns2/$app3", has: {metadata.annotations.from: "$tools1:5000", metadata.annotations.image: $ns2/$app3}}
- {do: CREATE Pod $ns2/$app4, by: $user2, image: $ns2/$app4, has: {metadata.annotations.from: docker.io, metadata.annotations.image: $ns2/$app4}}
