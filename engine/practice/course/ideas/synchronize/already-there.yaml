need: Hold the ResourceQuota `pods` at $limit1 Pods in every Namespace, even in `$ns1`, where someone has made one with 500.
point: Only `synchronize` overwrites an object that is there already. With or without it, a downstream that is missing is made.
forms: [made, made, choose]
look: [spec.hard]
words: {limit: ["10", "20", "40", "60"]}
common:
  name: pod-quota
  rule: write-quota
  match: {any: [{resources: {kinds: [Namespace]}}]}
  cluster: |
    apiVersion: v1
    kind: ResourceQuota
    metadata: {name: pods, namespace: $ns1}
    spec:
      hard: {pods: "500"}
right:
  generate: {apiVersion: v1, kind: ResourceQuota, name: pods, namespace: "{{ request.object.metadata.name }}", synchronize: true, data: {spec: {hard: {pods: "$limit1"}}}}
mistakes:
- breaks: 0
  policy:
    generate: {apiVersion: v1, kind: ResourceQuota, name: pods, namespace: "{{ request.object.metadata.name }}", data: {spec: {hard: {pods: "$limit1"}}}}
- breaks: 0
  policy:
    generate: {apiVersion: v1, kind: ResourceQuota, name: pods, namespace: "{{ request.object.metadata.name }}", generateExisting: true, data: {spec: {hard: {pods: "$limit1"}}}}
- breaks: 0
  policy:
    generate: {apiVersion: v1, kind: ResourceQuota, name: pods, namespace: "{{ request.object.metadata.name }}", orphanDownstreamOnPolicyDelete: false, data: {spec: {hard: {pods: "$limit1"}}}}
- breaks: 0
  policy:
    generate: {apiVersion: v1, kind: ResourceQuota, name: "{{ request.object.metadata.name }}-pods", namespace: "{{ request.object.metadata.name }}", data: {spec: {hard: {pods: "$limit1"}}}}
requests:
- {do: UPDATE Namespace $ns1, by: $user1, labels: {env: $env1}, oldLabels: {env: $env2}, makes: {ResourceQuota $ns1/pods: {spec.hard.pods: "$limit1"}}}
- {do: UPDATE Namespace $ns2, by: $user1, labels: {env: $env1}, oldLabels: {env: $env2}, makes: {ResourceQuota $ns2/pods: {spec.hard.pods: "$limit1"}}}
- {do: CREATE Namespace $ns3, by: $user2, makes: {ResourceQuota $ns3/pods: {spec.hard.pods: "$limit1"}}}
- {do: CREATE Service $ns1/$app1, by: $user2, makes: {}}
