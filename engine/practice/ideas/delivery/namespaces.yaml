need: Check each $kind1 in the whole cluster. Kyverno is installed with its chart's defaults.
point: By default `kube-system` and `kyverno` are never sent to Kyverno, and it filters out `kube-public` and `kube-node-lease` itself. `default` is not special.
body: $check1
right: {match: {any: [{resources: {kinds: [$kind1], namespaces: ["*"]}}]}}
requests:
- {do: CREATE $kind1 kube-system/$app1, by: $user1, want: not-sent}
- {do: CREATE $kind1 kyverno/$app2, by: $user1, want: not-sent}
- {do: CREATE $kind1 kube-public/$app3, by: $user1, want: filtered}
- {do: CREATE $kind1 kube-node-lease/$app3, by: $user1, want: filtered}
- {do: CREATE $kind1 default/$app4, by: $user1, want: applies}
- {do: CREATE $kind1 $ns1/$app1, by: kube-system/$robot1, want: applies}
