need: Each Pod needs a `team` label that is not empty, an `env` that starts with `$env1`, and a priority class that starts with `team-`. Its containers must come from `$registry1`.
point: Every field of a pattern must be there, and its wildcards must cover the whole value. `*` also fits an empty text, and `?` is exactly one character.
forms: [line, line, decide]
words: {registry: [registry.example.com, images.example.org, hub.example.net]}
common: {name: pod-basics, rule: check-pod, match: {any: [{resources: {kinds: [Pod]}}]}}
right:
  validate:
    failureAction: Enforce
    pattern: {metadata: {labels: {team: "?*", env: "$env1*"}}, spec: {priorityClassName: "team-*", containers: [{image: "$registry1/*"}]}}
mistakes:
- breaks: 1
  policy:
    validate:
      failureAction: Enforce
      pattern: {metadata: {labels: {team: "*", env: "$env1*"}}, spec: {priorityClassName: "team-*", containers: [{image: "$registry1/*"}]}}
- policy:
    validate:
      failureAction: Enforce
      pattern: {metadata: {labels: {team: "?*", env: "$env1?"}}, spec: {priorityClassName: "team-*", containers: [{image: "$registry1/*"}]}}
- policy:
    validate:
      failureAction: Enforce
      pattern: {metadata: {labels: {team: "?*", env: "$env1*"}}, spec: {priorityClassName: "team-*", containers: [{image: $registry1}]}}
requests:
- do: CREATE Pod $ns1/$app1
  labels: {team: $ns1, env: $env1}
  pod: {priorityClassName: team-low, containers: [{name: app, image: "$registry1/$app1:1.4"}]}
  about: with the priority class `team-low` and the image `$registry1/$app1:1.4`
  want: allowed
- do: CREATE Pod $ns1/$app2
  labels: {team: "", env: $env1-2}
  pod: {priorityClassName: team-high, containers: [{name: app, image: "$registry1/$app2:2.0"}]}
  about: with the priority class `team-high` and the image `$registry1/$app2:2.0`
  want: denied
- do: CREATE Pod $ns2/$app3
  labels: {team: $ns2, env: pre-$env1}
  pod: {priorityClassName: team-low, containers: [{name: app, image: "$registry1/$app3:2.0"}]}
  about: with the priority class `team-low` and the image `$registry1/$app3:2.0`
  want: denied
- do: CREATE Pod $ns2/$app1
  labels: {team: $ns2, env: "${env1}2"}
  pod: {containers: [{name: app, image: "$registry1/$app1:1.4"}]}
  about: with no priority class, and the image `$registry1/$app1:1.4`
  want: denied
- do: CREATE Pod $ns1/$app4
  labels: {team: x, env: $env1-eu}
  pod: {priorityClassName: team-low, containers: [{name: app, image: "$registry1/$app4:3.1"}, {name: logs, image: "mirror.$registry1/logs:1.0"}]}
  about: with the priority class `team-low` and the images `$registry1/$app4:3.1` and `mirror.$registry1/logs:1.0`
  want: denied
- do: CREATE Pod $ns3/$app2
  labels: {team: x, env: "${env1}2", tier: $tier1}
  pod: {priorityClassName: team-high, containers: [{name: app, image: "$registry1/$ns3/$app2:2.0"}]}
  about: with the priority class `team-high` and the image `$registry1/$ns3/$app2:2.0`
  want: allowed
