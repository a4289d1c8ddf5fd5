need: Report images with the tag `latest`, on Pods and on each $controller1, new or stored.
point: Each object has a report of its own. From a rule on Pods, a controller gets an entry only through autogen, and a stored object only through a scan.
forms: [report]
body: pin-images
common: {failureAction: Audit}
right: {match: {any: [{resources: {kinds: [Pod]}}]}}
mistakes:
- policy: {background: false, match: {any: [{resources: {kinds: [Pod]}}]}}
- policy: {annotations: {pod-policies.kyverno.io/autogen-controllers: $controller2}, match: {any: [{resources: {kinds: [Pod]}}]}}
- breaks: 1
  policy: {annotations: {pod-policies.kyverno.io/autogen-controllers: none}, match: {any: [{resources: {kinds: [Pod]}}]}}
requests:
- {do: SCAN $controller1 $ns1/$app1, image: "nginx:latest", want: reported-fail}
- {do: CREATE $controller1 $ns1/$app2, by: $user1, image: "nginx:latest", want: reported-fail}
- {do: SCAN Pod $ns2/$app3, image: "redis:latest", want: reported-fail}
- {do: SCAN $controller1 $ns2/$app4, image: "redis:7.4", want: reported-pass}
- {do: CREATE Pod $ns3/$app1, by: $user2, image: "nginx:1.27", want: reported-pass}
