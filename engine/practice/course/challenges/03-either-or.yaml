title: Two things to cover
topic: any-all
level: easy
goal: Check every Ingress in the cluster, and also every Service in `edge`, when they are created or updated. Check nothing else.
start: {match: {all: [{resources: {kinds: [Ingress]}}, {resources: {kinds: [Service], namespaces: [edge]}}]}}
hints: ["Can one request be both an Ingress and a Service?", The entries are alternatives.]
moral: "`all` is about one request. Things that you want covered side by side go under `any`."
requests:
- {do: CREATE Ingress shop/web, want: applies}
- {do: CREATE Service edge/gateway, want: applies}
- {do: UPDATE Ingress edge/gateway, want: applies}
- {do: CREATE Service shop/web, want: spared}
- {do: CREATE Secret edge/certificate, want: spared}
- {do: UPDATE Service edge/proxy, want: applies}
solution: {match: {any: [{resources: {kinds: [Ingress]}}, {resources: {kinds: [Service], namespaces: [edge]}}]}}
cheats:
- {match: {any: [{resources: {kinds: [Ingress, Service]}}]}}
- {match: {any: [{resources: {kinds: [Ingress, Service], namespaces: [edge]}}]}}
