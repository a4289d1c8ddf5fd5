need: "Check each $kind1 labelled `tier: $tier1`. Any other, with or without that label, must get through."
point: A missing key in a precondition is an error, not a false. A default after `||` takes its place, also where the path is wrong, and is then compared like any value.
body: $check1
right: {match: {any: [{resources: {kinds: [$kind1]}}]}, preconditions: {all: [{key: "{{ request.object.metadata.labels.tier || '' }}", operator: Equals, value: $tier1}]}}
mistakes:
- breaks: 2
  policy: {match: {any: [{resources: {kinds: [$kind1]}}]}, preconditions: {all: [{key: "{{ request.object.metadata.labels.tier }}", operator: Equals, value: $tier1}]}}
- breaks: 3
  policy: {match: {any: [{resources: {kinds: [$kind1]}}]}, preconditions: {all: [{key: "{{ request.object.metadata.labels.tier || '$tier1' }}", operator: Equals, value: $tier1}]}}
- policy: {match: {any: [{resources: {kinds: [$kind1]}}]}, preconditions: {all: [{key: "{{ request.object.labels.tier || '' }}", operator: Equals, value: $tier1}]}}
- breaks: 3
  policy: {match: {any: [{resources: {kinds: [$kind1]}}]}, preconditions: {any: [{key: "{{ request.object.metadata.labels.tier }}", operator: AnyIn, value: [$tier1]}]}}
requests:
- {do: CREATE $kind1 $ns1/$app1, labels: {tier: $tier1}, want: applies}
- {do: CREATE $kind1 $ns1/$app2, labels: {tier: $tier2}, want: spared}
- {do: CREATE $kind1 $ns1/$app3, labels: {env: $env1}, want: spared}
- {do: CREATE $kind1 $ns1/$app4, want: spared}
