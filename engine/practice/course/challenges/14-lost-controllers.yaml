title: Where did the controllers go?
topic: autogen
level: hard
body: pin-images
goal: "Since Pods labelled `debug: \"true\"` were excluded, bad Deployments are accepted. Keep sparing those Pods, and get Kyverno's generated rules back, so that new and updated workloads are checked and the bad ones refused."
start: {match: {any: [{resources: {kinds: [Pod]}}]}, exclude: {any: [{resources: {selector: {matchLabels: {debug: "true"}}}}]}}
hints:
- A selector turns autogen off, even in `exclude`.
- Listing the controllers will not do, since the pattern is written for a Pod. A precondition leaves autogen on.
- "Test `{{ request.object.metadata.labels.debug || '' }}` with `NotEquals`."
moral: In a rule on Pods, test labels in a precondition. Autogen moves its path into the Pod template for you.
requests:
- {do: CREATE Deployment shop/web, image: "nginx:latest", of: autogen-no-latest-tag, want: applies denied}
- {do: UPDATE CronJob shop/report, of: autogen-cronjob-no-latest-tag, want: applies}
- {do: CREATE Pod shop/probe, labels: {debug: "true"}, want: spared}
- {do: CREATE Pod shop/web, want: applies allowed}
- {do: CREATE Pod shop/api, labels: {debug: "false"}, image: "nginx:latest", want: applies denied}
solution:
  match: {any: [{resources: {kinds: [Pod]}}]}
  preconditions: {all: [{key: "{{ request.object.metadata.labels.debug || '' }}", operator: NotEquals, value: "true"}]}
cheats:
- {match: {any: [{resources: {kinds: [Pod]}}]}}
- {match: {any: [{resources: {kinds: [Pod, Deployment, CronJob]}}]}, exclude: {any: [{resources: {selector: {matchLabels: {debug: "true"}}}}]}}
- match: {any: [{resources: {kinds: [Pod]}}]}
  preconditions: {all: [{key: "{{ request.object.metadata.labels.debug }}", operator: NotEquals, value: "true"}]}
- failureAction: Audit
  match: {any: [{resources: {kinds: [Pod]}}]}
  preconditions: {all: [{key: "{{ request.object.metadata.labels.debug || '' }}", operator: NotEquals, value: "true"}]}
