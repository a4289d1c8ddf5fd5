need: Check each $apps1 that has $count1 replicas or more.
point: A condition reads as key, operator, value, and only `OrEquals` takes the boundary in. A false precondition is a skip, and a path that does not exist is an error.
body: require-probes
right: {match: {any: [{resources: {kinds: [$apps1]}}]}, preconditions: {all: [{key: "{{ request.object.spec.replicas }}", operator: GreaterThanOrEquals, value: $count1}]}}
mistakes:
- policy: {match: {any: [{resources: {kinds: [$apps1]}}]}, preconditions: {all: [{key: "{{ request.object.spec.replicas }}", operator: GreaterThan, value: $count1}]}}
- breaks: 1
  policy: {match: {any: [{resources: {kinds: [$apps1]}}]}, preconditions: {all: [{key: $count1, operator: GreaterThanOrEquals, value: "{{ request.object.spec.replicas }}"}]}}
- policy: {match: {any: [{resources: {kinds: [$apps1]}}]}, preconditions: {all: [{key: "{{ request.spec.replicas }}", operator: GreaterThanOrEquals, value: $count1}]}}
requests:
- {do: CREATE $apps1 $ns1/$app1, replicas: $count1, want: applies}
- {do: CREATE $apps1 $ns1/$app2, replicas: 1$count2, want: applies}
- {do: CREATE $apps1 $ns1/$app3, replicas: 2, want: spared}
- {do: UPDATE $apps1 $ns1/$app4, replicas: 0, want: spared}
