need: In each new Pod, the container `app` runs with `--mode=$env1` as its only argument. It gets `LOG_LEVEL=$level1` beside its other variables.
point: "`env` is merged by `name`, unless an item says `$$patch: replace`. `args` has no merge key, so the container ends up with exactly the patch's list."
forms: [object, choose]
look: [spec.containers.name, spec.containers.args, spec.containers.env]
words: {level: [debug, info, warn, error], flag: [--verbose, --metrics, --port=8080, --workers=4]}
common: {name: set-mode, rule: set-mode, match: {any: [{resources: {kinds: [Pod], operations: [CREATE]}}]}}
right:
  mutate: {patchStrategicMerge: {spec: {containers: [{name: app, args: [--mode=$env1], env: [{name: LOG_LEVEL, value: $level1}]}]}}}
mistakes:
- policy:
    mutate: {patchStrategicMerge: {spec: {containers: [{name: app, args: [$flag1, --mode=$env1], env: [{name: LOG_LEVEL, value: $level1}]}]}}}
- policy:
    mutate: {patchStrategicMerge: {spec: {containers: [{name: app, args: [--mode=$env1], env: [{name: LOG_LEVEL, value: $level1}, {$$patch: replace}]}]}}}
- policy:
    mutate: {patchStrategicMerge: {spec: {containers: [{name: app, args: [$flag1, --mode=$env1], env: [{name: LOG_LEVEL, value: $level1}, {$$patch: replace}]}]}}}
requests:
- do: CREATE Pod $ns1/$app1
  about: whose container has the argument `$flag1` and the variable `TZ`
  pod: {containers: [{name: app, image: "$app1:1.4", args: [$flag1], env: [{name: TZ, value: UTC}]}]}
  has: {"spec.containers[0].args": [--mode=$env1], "sort(spec.containers[0].env[].value)": [UTC, $level1]}
- do: CREATE Pod $ns1/$app2
  about: whose container has the argument `$flag1`, and the variables `LOG_LEVEL=$level2` and `TZ`
  pod: {containers: [{name: app, image: "$app2:2.0", args: [$flag1], env: [{name: LOG_LEVEL, value: $level2}, {name: TZ, value: UTC}]}]}
  has: {"spec.containers[0].args": [--mode=$env1], "sort(spec.containers[0].env[].value)": [UTC, $level1]}
- do: CREATE Pod $ns2/$app3
  about: whose container has the arguments `$flag1` and `--mode=$env2`, and the variable `REGION`
  pod: {containers: [{name: app, image: "$app3:3.1", args: [$flag1, --mode=$env2], env: [{name: REGION, value: EU}]}]}
  has: {"spec.containers[0].args": [--mode=$env1], "sort(spec.containers[0].env[].value)": [EU, $level1]}
- do: CREATE Pod $ns2/$app4
  about: whose container has no arguments, and the variable `TZ`
  pod: {containers: [{name: app, image: "$app4:1.0", env: [{name: TZ, value: UTC}]}]}
  has: {"spec.containers[0].args": [--mode=$env1], "sort(spec.containers[0].env[].value)": [UTC, $level1]}
