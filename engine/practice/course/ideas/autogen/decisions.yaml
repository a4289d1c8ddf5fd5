need: Deny images with the tag `latest`, in Pods and in each $controller1 and $controller2.
point: A controller is denied only by an autogen rule. The annotation picks the controllers, and a name or a selector turns autogen off. Pods are checked either way.
forms: [decide, denied]
body: pin-images
right: {match: {any: [{resources: {kinds: [Pod]}}]}}
mistakes:
- policy: {annotations: {pod-policies.kyverno.io/autogen-controllers: $controller2}, match: {any: [{resources: {kinds: [Pod]}}]}}
- policy: {annotations: {pod-policies.kyverno.io/autogen-controllers: none}, match: {any: [{resources: {kinds: [Pod]}}]}}
- breaks: 1
  policy: {match: {any: [{resources: {kinds: [Pod]}}]}, exclude: {any: [{resources: {names: ["debug-*"]}}]}}
requests:
- {do: CREATE $controller1 $ns1/$app1, by: $user1, image: "nginx:latest", want: denied}
- {do: CREATE $controller2 $ns2/$app2, by: $user2, image: "redis:latest", want: denied}
- {do: CREATE Pod $ns1/$app3, by: $user1, image: "nginx:latest", want: denied}
- {do: CREATE $controller1 $ns2/$app4, by: $user2, image: "redis:7.4", want: allowed}
- {do: CREATE Pod $ns3/$app1, by: $user3, image: "nginx:1.27", want: allowed}
