title: Production only
topic: selectors
level: easy
goal: "Check every Deployment that is created or updated in a namespace labelled `env: prod` or `env: staging`, and nothing else. A Deployment's own labels must make no difference."
start: {match: {any: [{resources: {kinds: [Deployment], selector: {matchLabels: {env: prod}}}}]}}
hints: ["`selector` reads the Deployment's labels.", "Use `namespaceSelector`, with one expression whose operator is `In`."]
moral: The `values` of one expression are the only OR that a selector has.
requests:
- {do: CREATE Deployment shop/web, namespaceLabels: {env: prod}, want: applies}
- {do: CREATE Deployment preview/web, namespaceLabels: {env: staging}, want: applies}
- {do: UPDATE Deployment billing/api, labels: {env: dev}, namespaceLabels: {env: prod}, want: applies}
- {do: CREATE Deployment sandbox/web, labels: {env: prod}, namespaceLabels: {env: dev}, want: spared}
- {do: CREATE Deployment scratch/web, want: spared}
- {do: CREATE Service shop/web, namespaceLabels: {env: prod}, want: spared}
solution: {match: {any: [{resources: {kinds: [Deployment], namespaceSelector: {matchExpressions: [{key: env, operator: In, values: [prod, staging]}]}}}]}}
cheats:
- {match: {any: [{resources: {kinds: [Deployment], namespaceSelector: {matchLabels: {env: prod}}}}]}}
- {match: {any: [{resources: {kinds: [Deployment], namespaceSelector: {matchExpressions: [{key: env, operator: NotIn, values: [dev]}]}}}]}}
