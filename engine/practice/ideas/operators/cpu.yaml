need: Check each $apps1 whose first container requests more than one CPU.
point: "Beside a bare number, `500m` is read as 500 minutes, and beside a quoted one as half a CPU. Check the boundary too, and the path: a wrong one gets the default after `||`."
body: $check1
right: {match: {any: [{resources: {kinds: [$apps1]}}]}, preconditions: {all: [{key: "{{ request.object.spec.template.spec.containers[0].resources.requests.cpu || '0' }}", operator: GreaterThan, value: "1"}]}}
mistakes:
- breaks: 1
  policy: {match: {any: [{resources: {kinds: [$apps1]}}]}, preconditions: {all: [{key: "{{ request.object.spec.template.spec.containers[0].resources.requests.cpu || '0' }}", operator: GreaterThan, value: 1}]}}
- policy: {match: {any: [{resources: {kinds: [$apps1]}}]}, preconditions: {all: [{key: "{{ request.object.spec.containers[0].resources.requests.cpu || '0' }}", operator: GreaterThan, value: "1"}]}}
- breaks: 3
  policy: {match: {any: [{resources: {kinds: [$apps1]}}]}, preconditions: {all: [{key: "{{ request.object.spec.template.spec.containers[0].resources.requests.cpu || '0' }}", operator: GreaterThanOrEquals, value: "1"}]}}
requests:
- {do: CREATE $apps1 $ns1/$app1, cpu: $count1, want: applies}
- {do: CREATE $apps1 $ns1/$app2, cpu: "${count2}00m", want: spared}
- {do: CREATE $apps1 $ns1/$app3, cpu: "1${count3}00m", want: applies}
- {do: CREATE $apps1 $ns1/$app4, cpu: 1, want: spared}
