title: A hole too big
topic: exclude
level: medium
goal: Check every Secret that is created or updated, and no other kind. Spare only those in `ci` whose name starts with `cache-`, and everything in `sandbox`.
start: {match: {any: [{resources: {kinds: [Secret]}}]}, exclude: {any: [{resources: {namespaces: [ci, sandbox]}}, {resources: {names: ["cache-*"]}}]}}
hints: [Each entry under `exclude.any` spares on its own., "You need two entries: one with a namespace and a name, one with a namespace alone."]
moral: Write one entry for each reason to be spared, with everything that the reason needs inside it.
requests:
- {do: CREATE Secret ci/registry-token, want: applies}
- {do: CREATE Secret ci/cache-go, want: spared}
- {do: CREATE Secret shop/cache-go, want: applies}
- {do: UPDATE Secret sandbox/token, want: spared}
- {do: UPDATE Secret shop/token, want: applies}
- {do: UPDATE Secret ci/cache-npm, want: spared}
- {do: CREATE ConfigMap shop/settings, want: spared}
solution: {match: {any: [{resources: {kinds: [Secret]}}]}, exclude: {any: [{resources: {namespaces: [ci], names: ["cache-*"]}}, {resources: {namespaces: [sandbox]}}]}}
cheats:
- {match: {any: [{resources: {kinds: [Secret]}}]}, exclude: {all: [{resources: {namespaces: [ci, sandbox]}}, {resources: {names: ["cache-*"]}}]}}
- {match: {any: [{resources: {kinds: [Secret]}}]}, exclude: {any: [{resources: {namespaces: [sandbox]}}, {resources: {names: ["cache-*"]}}]}}
