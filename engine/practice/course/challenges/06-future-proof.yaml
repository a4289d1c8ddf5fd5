title: The namespace nobody listed
topic: broad-match
level: easy
goal: Check Deployments, and no other kind, when they are created or updated in any namespace, including those that do not exist yet. Only `monitoring` and `sandbox` are spared.
start: {match: {any: [{resources: {kinds: [Deployment], namespaces: [shop, billing, search]}}]}}
hints: [No list in `match` can name next year's namespaces., "Match the kind alone, and name the two in `exclude`."]
moral: With a broad match, a forgotten namespace is protected. With a narrow one, it is open.
requests:
- {do: CREATE Deployment checkout/web, want: applies}
- {do: CREATE Deployment monitoring/agent, want: spared}
- {do: UPDATE Deployment sandbox/web, want: spared}
- {do: CREATE Deployment sandbox-payments/web, want: applies}
- {do: UPDATE Deployment default/web, want: applies}
- {do: CREATE Deployment shop/monitoring, want: applies}
- {do: CREATE Service shop/web, want: spared}
solution: {match: {any: [{resources: {kinds: [Deployment]}}]}, exclude: {any: [{resources: {namespaces: [monitoring, sandbox]}}]}}
cheats:
- {match: {any: [{resources: {kinds: [Deployment], namespaces: [shop, billing, search, checkout]}}]}}
- {match: {any: [{resources: {kinds: [Deployment]}}]}, exclude: {any: [{resources: {namespaces: [monitoring, "sandbox*"]}}]}}
- {match: {any: [{resources: {kinds: [Deployment]}}]}, exclude: {all: [{resources: {namespaces: [monitoring]}}, {resources: {namespaces: [sandbox]}}]}}
