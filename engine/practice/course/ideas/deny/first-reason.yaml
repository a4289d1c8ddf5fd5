need: Refuse a new Deployment that has more than $count1 replicas, has no `team`, has an `env` other than `$env1` or `$env2`, or whose name starts with `test-`.
point: Under `any`, the first condition that is true refuses the request. A false one lets Kyverno go on to the next.
forms: [line, line, denied]
common: {name: deployment-rules, rule: refuse-bad-ones, match: {any: [{resources: {kinds: [Deployment], operations: [CREATE]}}]}}
right:
  validate:
    failureAction: Enforce
    deny:
      conditions:
        any:
        - {key: "{{ request.object.spec.replicas }}", operator: GreaterThan, value: $count1}
        - {key: "{{ request.object.metadata.labels.team || '' }}", operator: Equals, value: ""}
        - {key: "{{ request.object.metadata.labels.env || '' }}", operator: AnyNotIn, value: [$env1, $env2]}
        - {key: "{{ request.object.metadata.name }}", operator: Equals, value: "test-*"}
mistakes:
- policy:
    validate:
      failureAction: Enforce
      deny:
        conditions:
          any:
          - {key: "{{ request.object.spec.replicas }}", operator: GreaterThan, value: $count1}
          - {key: "{{ request.object.metadata.labels.team || '' }}", operator: Equals, value: ""}
          - {key: "{{ request.object.metadata.labels.env || '' }}", operator: AnyIn, value: [$env1, $env2]}
          - {key: "{{ request.object.metadata.name }}", operator: Equals, value: "test-*"}
- policy:
    validate:
      failureAction: Enforce
      deny:
        conditions:
          any:
          - {key: "{{ request.object.spec.replicas }}", operator: GreaterThanOrEquals, value: $count1}
          - {key: "{{ request.object.metadata.labels.team || '' }}", operator: Equals, value: ""}
          - {key: "{{ request.object.metadata.labels.env || '' }}", operator: AnyNotIn, value: [$env1, $env2]}
          - {key: "{{ request.object.metadata.name }}", operator: Equals, value: "test-*"}
requests:
- {do: CREATE Deployment $ns1/$app1, labels: {team: $ns1, env: $env1}, replicas: $count1, want: allowed}
- {do: CREATE Deployment $ns1/$app2, labels: {team: $ns1, env: $env2}, replicas: 12, want: denied}
- {do: CREATE Deployment $ns1/$app3-test, labels: {owner: $user1, env: $env2}, replicas: 2, want: denied}
- {do: CREATE Deployment $ns2/$app4, labels: {team: $ns2}, replicas: $count1, want: denied}
- {do: CREATE Deployment $ns2/test-$app5, labels: {team: $ns2, env: $env1}, replicas: 1, want: denied}
- {do: CREATE Deployment $ns2/$app6-test, labels: {team: $ns2, env: $env2}, replicas: 2, want: allowed}
