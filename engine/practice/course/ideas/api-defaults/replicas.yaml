need: A new Deployment that would run one replica runs $count1. Any other keeps its count.
point: "A Deployment that leaves `replicas` out reaches Kyverno with `replicas: 1`. `+()` and `||` never find it absent, and a rule that changes nothing gives `skip`."
forms: [status, choose]
common: {name: no-single-replica, rule: raise-replicas, match: {any: [{resources: {kinds: [Deployment], operations: [CREATE]}}]}}
right:
  preconditions: {all: [{key: "{{ request.object.spec.replicas }}", operator: Equals, value: 1}]}
  mutate: {patchStrategicMerge: {spec: {replicas: $count1}}}
mistakes:
- policy: {mutate: {patchStrategicMerge: {spec: {+(replicas): $count1}}}}
- policy:
    preconditions: {all: [{key: "{{ request.object.spec.replicas || 'unset' }}", operator: Equals, value: unset}]}
    mutate: {patchStrategicMerge: {spec: {replicas: $count1}}}
- breaks: 2
  policy: {mutate: {patchStrategicMerge: {spec: {replicas: $count1}}}}
requests:
- {do: CREATE Deployment $ns1/$app1, replicas: unset, has: {spec.replicas: $count1}}
- {do: CREATE Deployment $ns1/$app2, replicas: 1, has: {spec.replicas: $count1}}
- {do: CREATE Deployment $ns2/$app3, replicas: $count2, has: {spec.replicas: $count2}}
- {do: CREATE Deployment $ns2/$app4, by: $tools1/$robot1, replicas: unset, has: {spec.replicas: $count1}}
