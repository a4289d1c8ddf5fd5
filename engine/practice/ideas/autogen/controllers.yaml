need: Check Pods outside `$ns1`, and reject a bad $controller1 at once, before it makes any Pods.
point: Autogen extends a rule on `Pod` alone to the controllers. A name, a selector or a second kind in the list turns it off; namespaces do not.
body: pin-images
right: {match: {any: [{resources: {kinds: [Pod]}}]}, exclude: {any: [{resources: {namespaces: [$ns1]}}]}}
mistakes:
- policy: {match: {any: [{resources: {kinds: [Pod], names: ["*"]}}]}, exclude: {any: [{resources: {namespaces: [$ns1]}}]}}
- policy: {match: {any: [{resources: {kinds: [Pod, $controller2]}}]}, exclude: {any: [{resources: {namespaces: [$ns1]}}]}}
- policy: {match: {any: [{resources: {kinds: [Pod]}}]}, exclude: {any: [{resources: {namespaces: [$ns1]}}, {resources: {selector: {matchLabels: {debug: "true"}}}}]}}
requests:
- {do: CREATE $controller1 $ns2/$app1, by: $user1, want: applies}
- {do: CREATE Pod $ns2/$app2, by: $user1, want: applies}
- {do: CREATE Pod $ns1/$app3, by: $user1, want: spared}
- {do: CREATE $controller1 $ns1/$app1, by: $user1, want: spared}
