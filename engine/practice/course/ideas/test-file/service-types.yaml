need: Report each Service of the type $exposed1, except in `$ns1`.
point: "`Pass` means that the row is as expected, so a violation that is expected passes. `Audit` changes no result. A resource that is excluded passes any row."
forms: [rows, expect]
words: {exposed: [LoadBalancer, NodePort]}
common:
  name: private-services
  rule: check-type
  match: {any: [{resources: {kinds: [Service]}}]}
  validate: {failureAction: Audit, pattern: {spec: {type: "!$exposed1"}}}
right:
  exclude: {any: [{resources: {namespaces: [$ns1]}}]}
mistakes:
- breaks: 2
  policy:
    exclude: {any: [{resources: {names: [$ns1]}}]}
- breaks: 0
  policy:
    exclude: {any: [{resources: {namespaces: [$ns1]}}]}
    validate: {failureAction: Audit, pattern: {spec: {type: $exposed1}}}
requests:
- {do: CREATE Service $ns2/$app1, type: $exposed1, want: fail}
- {do: CREATE Service $ns2/$app2, type: ClusterIP, want: pass}
- {do: CREATE Service $ns1/$app3, type: $exposed1, want: none}
- {do: CREATE Service $ns3/$app4, type: $exposed2, want: pass}
