title: Only the teams
topic: names
level: easy
goal: Check Services that are created or updated in any namespace whose name starts with `team-`, and nothing else.
start: {match: {any: [{resources: {kinds: [Service], namespaces: [team]}}]}}
hints: [A value must cover the whole name., "`*` stands for any run of characters. Keep the dash before it."]
moral: A pattern is anchored at both ends, and the dash is what keeps `teamcity` out.
requests:
- {do: CREATE Service team-a/web, want: applies}
- {do: UPDATE Service team-search/api, want: applies}
- {do: CREATE Service teamcity/web, want: spared}
- {do: CREATE Service red-team-lab/web, want: spared}
- {do: CREATE Secret team-a/token, want: spared}
solution: {match: {any: [{resources: {kinds: [Service], namespaces: ["team-*"]}}]}}
cheats:
- {match: {any: [{resources: {kinds: [Service], namespaces: ["team*"]}}]}}
- {match: {any: [{resources: {kinds: [Service], namespaces: ["team-?"]}}]}}
- {match: {any: [{resources: {kinds: [Service], namespaces: ["*team-*"]}}]}}
