need: Deny a Pod with a container named `$sidecar1`. Try expressions on a manifest first.
point: "`jp query` starts at the top of the file. `[]` keeps a list, `[0]` takes one item, a filter always gives a list, and `|` hands on all that is on its left."
forms: [query]
words: {sidecar: [proxy, logger, metrics, debug]}
queries:
- spec.containers[].name
- spec.containers[0].name
- spec.containers[-1].name
- length(spec.containers)
- spec.containers[?name == '$sidecar1'].name
- spec.containers[?name != '$sidecar1'].name
- spec.containers[?name != '$sidecar1'].image | [0]
- spec.containers[?name != '$sidecar1'].image
- spec.containers[?name == '$sidecar1'] | length(@)
right:
  name: no-sidecar
  rule: check-names
  match: {any: [{resources: {kinds: [Pod]}}]}
  validate:
    failureAction: Enforce
    deny: {conditions: {any: [{key: "{{ request.object.spec.containers[].name }}", operator: AnyIn, value: [$sidecar1]}]}}
requests:
- {do: CREATE Pod $ns1/$app1, pod: {containers: [{name: $app1, image: "$app1:1.2"}, {name: $sidecar1, image: "$sidecar1:3.0"}]}, want: denied}
- {do: CREATE Pod $ns1/$app2, pod: {containers: [{name: $sidecar1, image: "$sidecar1:3.0"}, {name: $app2, image: "$app2:2.4"}]}, want: denied}
- {do: CREATE Pod $ns1/$app3, pod: {containers: [{name: $app3, image: "$app3:0.9"}, {name: $sidecar2, image: "$sidecar2:1.1"}]}, want: allowed}
- {do: CREATE Pod $ns1/$app4, pod: {containers: [{name: $app4, image: "$app4:5.1"}]}, want: allowed}
