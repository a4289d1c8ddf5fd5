title: Generating an object
competency: generation
summary: "`match` selects the trigger. Once that is admitted, the background controller creates what `generate` describes. A generate rule blocks nothing, even when it fails."
text: |
  A generate rule answers one object with another. `match` selects the trigger, such as a new
  Namespace. `generate` describes the downstream: its `apiVersion`, `kind`, `name` and `namespace`, and
  under `data` the rest of its manifest.

  Variables read the trigger. To put the downstream inside a Namespace that is the trigger, write
  `namespace: "{{ request.object.metadata.name }}"`. To put it beside a trigger such as a Deployment,
  write `"{{ request.namespace }}"`. A label that is absent is an error, unless you give a default:
  `{{ request.object.metadata.labels.tier || 'basic' }}`.

  None of this happens during admission. The webhook only leaves a note, an `UpdateRequest`, and the
  background controller does the work once the trigger is stored. So a generate rule cannot refuse a
  request, and the requester does not see it fail. If another rule denies the trigger, nothing is
  generated.

  Both a CREATE and an UPDATE trigger the rule. A DELETE does only if `operations` lists it.
scenario:
  common: {name: namespace-contact, rule: write-contact, match: {any: [{resources: {kinds: [Namespace]}}]}}
  policy:
    generate:
      apiVersion: v1
      kind: ConfigMap
      name: contact
      namespace: "{{ request.object.metadata.name }}"
      data: {data: {team: "{{ request.object.metadata.labels.team }}"}}
  requests:
  - {do: CREATE Namespace shop, labels: {env: prod}, want: error allowed, makes: {}}
predict:
  ask: The new Namespace has no label `team`. What happens?
  answer: It is created, and gets no ConfigMap.
  wrong: ["It is refused, since the rule gives an error.", "It is created, and gets a ConfigMap with an empty `team`."]
task:
  goal: Give every Namespace its ConfigMap. Where the label is absent, `team` should be `unassigned`.
  hints: ["Inside the braces, add `|| 'unassigned'`."]
  requests:
  - {do: CREATE Namespace shop, labels: {env: prod}, makes: {ConfigMap shop/contact: {data.team: unassigned}}, must: "Must get the ConfigMap `contact`, with `team: unassigned`."}
  - {do: CREATE Namespace billing, labels: {team: finance}, makes: {ConfigMap billing/contact: {data.team: finance}}, must: "Must get the ConfigMap `contact`, with `team: finance`."}
  - {do: UPDATE Namespace search, makes: {ConfigMap search/contact: {data.team: unassigned}}, must: "Must get the ConfigMap `contact`, with `team: unassigned`."}
  - {do: CREATE Service shop/web, makes: {}, must: "Nothing may be generated."}
  solution:
    generate:
      apiVersion: v1
      kind: ConfigMap
      name: contact
      namespace: "{{ request.object.metadata.name }}"
      data: {data: {team: "{{ request.object.metadata.labels.team || 'unassigned' }}"}}
questions:
- id: who-generates
  ask: A new Namespace triggers a generate rule. What creates the downstream, and when?
  answer: The background controller, after the Namespace is stored.
  wrong: ["The admission controller, before the Namespace is stored.", "The API server, from a patch that the webhook returns to it.", "The reports controller, in its next scan."]
  why: The admission controller only writes an `UpdateRequest`. The background controller picks that up, so the downstream appears a moment after its trigger.
  scenario:
    policy: {body: add-quota, match: {any: [{resources: {kinds: [Namespace]}}]}}
    requests: [{do: CREATE Namespace shop, want: allowed, makes: {ResourceQuota shop/default-quota: {}}}]
- id: denied-trigger
  ask: One policy generates a quota for each Namespace. Another enforces a label, which a new Namespace lacks. What exists afterwards?
  answer: Neither of the two.
  wrong: ["The quota, but not the Namespace.", "The Namespace, but not the quota.", "Both, if the generate policy's name sorts first."]
  why: Generation follows admission. A request that is denied stores no trigger, and nothing is generated for it.
  scenario:
    common: {match: {any: [{resources: {kinds: [Namespace]}}]}}
    policy: [{body: add-quota}, {body: require-team}]
    requests: [{do: CREATE Namespace shop, want: denied, makes: {}}]
- id: downstream-name
  ask: The Deployment `web` is created in `shop`. Which ConfigMap does this rule make?
  show: true
  answer: "`web-flags` in `shop`"
  wrong: ["`flags` in `shop`", "`flags` in `default`", "`web-flags` in `default`"]
  why: The `name` and `namespace` beside `data` say what is made, and where. They win over any in `data.metadata`.
  scenario:
    common: {name: feature-flags, rule: write-flags, match: {any: [{resources: {kinds: [Deployment]}}]}}
    policy:
      generate:
        apiVersion: v1
        kind: ConfigMap
        name: "{{ request.object.metadata.name }}-flags"
        namespace: "{{ request.namespace }}"
        data: {metadata: {name: flags, namespace: default}, data: {preview: "false"}}
    requests: [{do: CREATE Deployment shop/web, makes: {ConfigMap shop/web-flags: {}}}]
- id: generate-on-delete
  ask: A rule should leave a ConfigMap behind whenever a Service is deleted. What does it need?
  answer: "`operations: [DELETE]` in its `match`."
  wrong: ["`synchronize: true` in `generate`.", "`generateExisting: true`.", A cleanup policy beside it.]
  why: A deletion triggers a generate rule only if `match` asks for it. The rule's variables then read the object that was deleted.
  scenario:
    policy:
      name: service-history
      rule: note-removal
      match: {any: [{resources: {kinds: [Service], operations: [DELETE]}}]}
      generate:
        apiVersion: v1
        kind: ConfigMap
        name: "removed-{{ request.name }}"
        namespace: "{{ request.namespace }}"
        data: {data: {kind: Service}}
    requests: [{do: DELETE Service shop/web, want: allowed, makes: {ConfigMap shop/removed-web: {}}}]
