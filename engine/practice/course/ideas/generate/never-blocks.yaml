need: Size each Namespace's quota by its label `$size1`. No Namespace may be created without that label.
point: A generate rule runs after admission, so neither its error nor its precondition refuses a request. Only an enforced validate rule does.
forms: [decide, denied]
words: {size: [pods, capacity, size], number: ["10", "25", "40", "80"]}
common: {match: {any: [{resources: {kinds: [Namespace]}}]}}
right:
- {name: require-size, rule: check-label, validate: {failureAction: Enforce, pattern: {metadata: {labels: {$size1: "?*"}}}}}
- name: sized-quota
  rule: write-quota
  generate: {apiVersion: v1, kind: ResourceQuota, name: pods, namespace: "{{ request.object.metadata.name }}", data: {spec: {hard: {pods: "{{ request.object.metadata.labels.$size1 || '0' }}"}}}}
mistakes:
- breaks: 1
  policy:
    name: sized-quota
    rule: write-quota
    failurePolicy: Fail
    generate: {apiVersion: v1, kind: ResourceQuota, name: pods, namespace: "{{ request.object.metadata.name }}", data: {spec: {hard: {pods: "{{ request.object.metadata.labels.$size1 }}"}}}}
- breaks: 2
  policy:
    name: sized-quota
    rule: write-quota
    preconditions: {all: [{key: "{{ request.object.metadata.labels.$size1 || '' }}", operator: NotEquals, value: ""}]}
    generate: {apiVersion: v1, kind: ResourceQuota, name: pods, namespace: "{{ request.object.metadata.name }}", data: {spec: {hard: {pods: "{{ request.object.metadata.labels.$size1 }}"}}}}
- breaks: 1
  policy:
  - {name: require-size, rule: check-label, validate: {failureAction: Audit, pattern: {metadata: {labels: {$size1: "?*"}}}}}
  - name: sized-quota
    rule: write-quota
    generate: {apiVersion: v1, kind: ResourceQuota, name: pods, namespace: "{{ request.object.metadata.name }}", data: {spec: {hard: {pods: "{{ request.object.metadata.labels.$size1 || '0' }}"}}}}
requests:
- {do: CREATE Namespace $ns1, by: $user1, labels: {$size1: "$number1"}, want: allowed, makes: {ResourceQuota $ns1/pods: {spec.hard.pods: "$number1"}}}
- {do: CREATE Namespace $ns2, by: $user1, labels: {env: $env1}, want: denied}
- {do: CREATE Namespace $ns3, by: $user2, labels: {team: $group1}, annotations: {$size1: "$number2"}, want: denied}
- {do: CREATE Namespace $ns4, by: $user2, labels: {env: $env2, $size1: "$number3"}, want: allowed}
- {do: CREATE Service $ns1/$app1, by: $user1, want: allowed}
