need: "Check each $kind1 in a namespace that is labelled `env: $env1`."
point: "`selector` reads the object's labels, `namespaceSelector` its namespace's labels, and `namespaces` only the namespace's name."
body: $check1
right: {match: {any: [{resources: {kinds: [$kind1], namespaceSelector: {matchLabels: {env: $env1}}}}]}}
mistakes:
- policy: {match: {any: [{resources: {kinds: [$kind1], selector: {matchLabels: {env: $env1}}}}]}}
- breaks: 2
  policy: {match: {any: [{resources: {kinds: [$kind1], namespaces: ["*$env1"]}}]}}
- breaks: 1
  policy: {match: {any: [{resources: {kinds: [$kind1], namespaceSelector: {matchExpressions: [{key: env, operator: Exists}]}}}]}}
requests:
- {do: CREATE $kind1 $ns1/$app1, namespaceLabels: {env: $env1}, want: applies}
- {do: CREATE $kind1 $ns2/$app2, labels: {env: $env1}, namespaceLabels: {env: $env2}, want: spared}
- {do: CREATE $kind1 $ns3-$env1/$app3, namespaceLabels: {team: $ns3}, want: spared}
- {do: CREATE $kind1 $ns1/$app4, labels: {env: $env2}, namespaceLabels: {env: $env1}, want: applies}
