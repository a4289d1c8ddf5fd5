need: Deny a new $core1 unless its label `env` is the last part of its namespace's name, as `prod` is of `team-a-prod`.
point: "`split` gives a list, whose first item is `[0]` and whose last is `[-1]`. Single quotes make text, even of a path, and double quotes make a key. A missing key is an error without `||`."
forms: [decide, status, denied, choose]
common: {name: env-label, rule: same-as-namespace, match: {any: [{resources: {kinds: [$core1], operations: [CREATE]}}]}}
right: {validate: {failureAction: Enforce, deny: {conditions: {all: [{key: "{{ request.object.metadata.labels.env || '' }}", operator: NotEquals, value: "{{ split(request.namespace, '-')[-1] }}"}]}}}}
mistakes:
- breaks: 1
  policy: {validate: {failureAction: Enforce, deny: {conditions: {all: [{key: "{{ request.object.metadata.labels.env || '' }}", operator: NotEquals, value: "{{ split(request.namespace, '-')[1] }}"}]}}}}
- policy: {validate: {failureAction: Enforce, deny: {conditions: {all: [{key: "{{ request.object.metadata.labels.env || '' }}", operator: NotEquals, value: "{{ split('request.namespace', '-')[-1] }}"}]}}}}
- policy: {validate: {failureAction: Enforce, deny: {conditions: {all: [{key: "{{ request.object.metadata.labels.env || '' }}", operator: NotEquals, value: '{{ split(request.namespace, "-")[-1] }}'}]}}}}
requests:
- {do: CREATE $core1 $ns1-$env1/$app1, labels: {env: $env1}, want: allowed}
- {do: CREATE $core1 team-$ns2-$env2/$app2, labels: {env: $env2}, want: allowed}
- {do: CREATE $core1 $ns1-$env1/$app3, labels: {env: $env2}, want: denied}
- {do: CREATE $core1 $ns3-$env3-eu/$app4, labels: {env: $env3}, want: denied}
- {do: CREATE $core1 $ns2-$env1/$app5, want: denied}
