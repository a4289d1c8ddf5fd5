need: Check Kubernetes' own NetworkPolicies in every namespace, and not Calico's kind of the same name.
point: A bare kind matches every API group that serves it. To name one kind in one group, write all three parts of `Group/Version/Kind`, with no `*` for the kind.
body: $check1
right: {match: {any: [{resources: {kinds: [networking.k8s.io/v1/NetworkPolicy]}}]}}
mistakes:
- breaks: 1
  policy: {match: {any: [{resources: {kinds: [NetworkPolicy]}}]}}
- policy: {match: {any: [{resources: {kinds: [networking.k8s.io/NetworkPolicy]}}]}}
- breaks: 2
  policy: {match: {any: [{resources: {kinds: ["networking.k8s.io/v1/*"]}}]}}
requests:
- {do: CREATE NetworkPolicy $ns1/allow-$app1, apiVersion: networking.k8s.io/v1, want: applies}
- {do: CREATE NetworkPolicy $ns1/allow-$app2, apiVersion: crd.projectcalico.org/v1, want: spared}
- {do: CREATE Ingress $ns1/$app1, apiVersion: networking.k8s.io/v1, want: spared}
- {do: UPDATE NetworkPolicy $ns2/deny-$app3, apiVersion: networking.k8s.io/v1, want: applies}
