title: Out of its namespace
topic: policy-kinds
level: easy
goal: The shop team wanted its rule in `shop-eu` too, and added that to the list. Now the policy is refused. A new Service with no owner must be denied in `shop` and in `shop-eu`, and nowhere else.
start: {namespace: shop, match: {any: [{resources: {kinds: [Service], namespaces: [shop, shop-eu]}}]}}
hints: [A `Policy` cannot reach beyond the namespace that it is in., "Make it a `ClusterPolicy`, or write one `Policy` for each namespace."]
moral: A `Policy` is safe to hand to a team because it cannot reach anyone else. Whatever spans namespaces takes a `ClusterPolicy`.
requests:
- {do: CREATE Service shop-eu/cart, want: denied}
- {do: CREATE Service shop/web, labels: {app: web}, want: denied}
- {do: CREATE Service shop-eu/web, labels: {owner: dana}, want: allowed}
- {do: CREATE Service billing/api, want: allowed}
- {do: CREATE Service shop-us/web, want: allowed}
solution: {match: {any: [{resources: {kinds: [Service], namespaces: [shop, shop-eu]}}]}}
cheats:
- {namespace: shop, match: {any: [{resources: {kinds: [Service]}}]}}
- {match: {any: [{resources: {kinds: [Service]}}]}}
- {failureAction: Audit, match: {any: [{resources: {kinds: [Service], namespaces: [shop, shop-eu]}}]}}
