title: Denied by its own defaults
topic: admission-order
level: medium
goal: "A new StatefulSet with no `tier` gets `tier: data`. One in that tier with no `backup` gets `backup: daily`, and one with a `backup` other than `daily` or `hourly` is denied. Nothing else is changed. Find out why a StatefulSet with no labels is denied, and repair the policy."
common: {name: backups}
start:
  rules:
  - {name: check-backup, match: {any: [{resources: {kinds: [StatefulSet], operations: [CREATE], selector: {matchLabels: {tier: data}}}}]}, validate: {failureAction: Enforce, message: Back data up daily or hourly., pattern: {metadata: {labels: {backup: daily | hourly}}}}}
  - {name: default-backup, match: {any: [{resources: {kinds: [StatefulSet], operations: [CREATE], selector: {matchLabels: {tier: data}}}}]}, mutate: {patchStrategicMerge: {metadata: {labels: {+(backup): daily}}}}}
  - {name: default-tier, match: {any: [{resources: {kinds: [StatefulSet], operations: [CREATE]}}]}, mutate: {patchStrategicMerge: {metadata: {labels: {+(tier): data}}}}}
hints: [The place of the validate rule does not matter. It always runs after both mutations., "What is the tier when `default-backup` looks at it?"]
moral: A mutate rule sees only what the rules above it have written. A validate rule sees it all.
requests:
- {do: CREATE StatefulSet shop/db, want: allowed, has: {metadata.labels: {tier: data, backup: daily}}, must: "It gets `tier: data` and `backup: daily`."}
- {do: CREATE StatefulSet shop/orders, labels: {backup: hourly}, want: allowed, has: {metadata.labels: {tier: data, backup: hourly}}, must: "It gets `tier: data`, and keeps `backup: hourly`."}
- {do: CREATE StatefulSet shop/cache, labels: {tier: cache}, want: allowed, has: {metadata.labels: {tier: cache}}, must: "It keeps `tier: cache`, and gets no `backup`."}
- {do: CREATE StatefulSet shop/archive, labels: {backup: never}, want: denied}
- {do: CREATE StatefulSet shop/queue, labels: {tier: batch, backup: never}, want: allowed}
- {do: CREATE Deployment shop/web, has: {metadata.labels: null}, must: "Must get no labels."}
- {do: UPDATE StatefulSet shop/legacy, labels: {app: legacy}, has: {metadata.labels: {app: legacy}}, must: "Its labels must stay as they are, since it is not new."}
- {do: UPDATE StatefulSet shop/events, labels: {tier: data}, has: {metadata.labels: {tier: data}}, must: "Must get no `backup`, since it is not new."}
- {do: CREATE Deployment shop/import, labels: {tier: data}, has: {metadata.labels: {tier: data}}, must: "Must get no `backup`."}
solution:
  rules:
  - {name: check-backup, match: {any: [{resources: {kinds: [StatefulSet], operations: [CREATE], selector: {matchLabels: {tier: data}}}}]}, validate: {failureAction: Enforce, message: Back data up daily or hourly., pattern: {metadata: {labels: {backup: daily | hourly}}}}}
  - {name: default-tier, match: {any: [{resources: {kinds: [StatefulSet], operations: [CREATE]}}]}, mutate: {patchStrategicMerge: {metadata: {labels: {+(tier): data}}}}}
  - {name: default-backup, match: {any: [{resources: {kinds: [StatefulSet], operations: [CREATE], selector: {matchLabels: {tier: data}}}}]}, mutate: {patchStrategicMerge: {metadata: {labels: {+(backup): daily}}}}}
cheats:
- rules:
  - {name: default-backup, match: {any: [{resources: {kinds: [StatefulSet], operations: [CREATE], selector: {matchLabels: {tier: data}}}}]}, mutate: {patchStrategicMerge: {metadata: {labels: {+(backup): daily}}}}}
  - {name: default-tier, match: {any: [{resources: {kinds: [StatefulSet], operations: [CREATE]}}]}, mutate: {patchStrategicMerge: {metadata: {labels: {+(tier): data}}}}}
  - {name: check-backup, match: {any: [{resources: {kinds: [StatefulSet], operations: [CREATE], selector: {matchLabels: {tier: data}}}}]}, validate: {failureAction: Enforce, message: Back data up daily or hourly., pattern: {metadata: {labels: {backup: daily | hourly}}}}}
- rules:
  - {name: check-backup, match: {any: [{resources: {kinds: [StatefulSet], operations: [CREATE], selector: {matchLabels: {tier: data}}}}]}, validate: {failureAction: Enforce, message: Back data up daily or hourly., pattern: {metadata: {labels: {backup: daily | hourly}}}}}
  - {name: default-backup, match: {any: [{resources: {kinds: [StatefulSet], operations: [CREATE]}}]}, mutate: {patchStrategicMerge: {metadata: {labels: {+(backup): daily}}}}}
  - {name: default-tier, match: {any: [{resources: {kinds: [StatefulSet], operations: [CREATE]}}]}, mutate: {patchStrategicMerge: {metadata: {labels: {+(tier): data}}}}}
- rules:
  - {name: default-tier, match: {any: [{resources: {kinds: [StatefulSet], operations: [CREATE]}}]}, mutate: {patchStrategicMerge: {metadata: {labels: {+(tier): data}}}}}
  - {name: default-backup, match: {any: [{resources: {kinds: [StatefulSet], operations: [CREATE], selector: {matchLabels: {tier: data}}}}]}, mutate: {patchStrategicMerge: {metadata: {labels: {+(backup): daily}}}}}
