title: A waiver that works
topic: exceptions
level: hard
body: pin-images
goal: Leave the policy as it is, and repair the exception. It should cover the CronJob `backup` in `ops`, with its Jobs and Pods, whose names start with `backup-`. It should cover nothing else.
start:
  match: {any: [{resources: {kinds: [Pod]}}]}
  exception: {exceptions: [{policyName: pin-images, ruleNames: [no-latest-tag]}], match: {any: [{resources: {kinds: [CronJob], names: [backup]}}]}}
hints:
- "Three requests are made, one after another: a CronJob, a Job and a Pod. A different rule checks each."
- Name `autogen-no-latest-tag` and `autogen-cronjob-no-latest-tag` too.
- "The exception's `match` needs all three kinds, the namespace, and the names `backup` and `backup-*`."
moral: A waiver has to follow a workload all the way down to its Pods.
requests:
- {do: CREATE CronJob ops/backup, want: excepted}
- {do: CREATE Job ops/backup-2915, by: kube-system/cronjob-controller, want: excepted}
- {do: CREATE Pod ops/backup-2915-x2k4p, by: kube-system/job-controller, want: excepted}
- {do: CREATE CronJob shop/backup, image: "nginx:latest", want: applies denied}
- {do: UPDATE CronJob ops/report, want: applies}
- {do: CREATE Deployment ops/backup, want: applies}
- {do: CREATE Pod ops/backups, want: applies}
- {do: CREATE Service ops/reports, want: spared}
solution:
  match: {any: [{resources: {kinds: [Pod]}}]}
  exception:
    exceptions: [{policyName: pin-images, ruleNames: [no-latest-tag, autogen-no-latest-tag, autogen-cronjob-no-latest-tag]}]
    match: {any: [{resources: {kinds: [CronJob, Job, Pod], namespaces: [ops], names: [backup, "backup-*"]}}]}
cheats:
- {match: {any: [{resources: {kinds: [Pod]}}]}, exclude: {any: [{resources: {namespaces: [ops]}}]}}
- match: {any: [{resources: {kinds: [Pod]}}]}
  exception: {exceptions: [{policyName: pin-images, ruleNames: ["*"]}], match: {any: [{resources: {kinds: [CronJob, Job, Pod], namespaces: [ops]}}]}}
- failureAction: Audit
  match: {any: [{resources: {kinds: [Pod]}}]}
  exception:
    exceptions: [{policyName: pin-images, ruleNames: [no-latest-tag, autogen-no-latest-tag, autogen-cronjob-no-latest-tag]}]
    match: {any: [{resources: {kinds: [CronJob, Job, Pod], namespaces: [ops], names: [backup, "backup-*"]}}]}
