title: Who is asking
competency: selection
summary: "`subjects`, `roles` and `clusterRoles` go beside `resources`, inside an entry, and need `background: false`. Two of them in one entry are ANDed."
text: |
  An entry can also ask who sent the request. `subjects` names users, groups and ServiceAccounts.
  `roles` and `clusterRoles` name what is bound to the requester, with a role written as
  `namespace:name`. All three go inside an entry, beside `resources`. Written beside `any`, they
  install and are ignored.

  A background scan has no requester, so a policy that uses identity must set `background: false`.
  Otherwise it is refused.

  These fields follow the rule of every entry: each list is ORed, and the fields are ANDed. For
  “this group or that role”, write two entries.
scenario:
  policy:
    body: restrict-access
    background: false
    match: {any: [{resources: {kinds: [Secret], namespaces: [vault]}}]}
    exclude: {any: [{subjects: [{kind: Group, name: sre}], clusterRoles: [cluster-admin]}]}
  requests:
  - {do: UPDATE Secret vault/root-key, by: dana, groups: [sre], clusterRoles: [edit], want: applies}
task:
  goal: The rule denies every change to a Secret in `vault`, and nothing else. Spare members of `sre`, and also spare holders of `cluster-admin`. Either should be enough.
  hints: [Put a dash before `clusterRoles` so that it starts an entry of its own.]
  requests:
  - {do: UPDATE Secret vault/root-key, by: dana, groups: [sre], clusterRoles: [edit], want: allowed}
  - {do: UPDATE Secret vault/root-key, by: ivan, clusterRoles: [cluster-admin], want: allowed}
  - {do: UPDATE Secret vault/root-key, by: bruno, groups: [developers], clusterRoles: [edit], want: denied}
  - {do: DELETE Secret vault/root-key, by: bruno, want: denied}
  - {do: UPDATE Secret shop/token, by: bruno, want: allowed}
  - {do: UPDATE ConfigMap vault/settings, by: bruno, want: allowed}
  solution:
    body: restrict-access
    background: false
    match: {any: [{resources: {kinds: [Secret], namespaces: [vault]}}]}
    exclude: {any: [{subjects: [{kind: Group, name: sre}]}, {clusterRoles: [cluster-admin]}]}
differences:
- id: identity-ored
  ideas: [identity/group-or-role]
  guides: "`subjects`, `roles` and `clusterRoles` are ORed."
  kyverno: Each list is ORed, but two of them in one entry are ANDed.
  safe: Give each an entry of its own under `any`. That is OR on both readings.
  scenario:
    policy: {background: false, match: {any: [{resources: {kinds: [Secret]}}]}, exclude: {any: [{subjects: [{kind: User, name: dana}], clusterRoles: [cluster-admin]}]}}
    requests: [{do: CREATE Secret shop/token, by: dana, clusterRoles: [edit], want: applies}, {do: CREATE Secret shop/token, by: dana, clusterRoles: [cluster-admin], want: excluded}]
- id: identity-alone
  ideas: [identity/roles]
  guides: An entry filters on the resource, or on who is asking.
  kyverno: In `match`, an entry with identity alone is refused. In `exclude` it is fine.
  safe: In `match`, put `resources.kinds` in the same entry as the identity.
  scenario:
    policy: {background: false, match: {all: [{resources: {kinds: [Secret]}}, {subjects: [{kind: User, name: dana}]}]}}
    requests: [{do: CREATE Secret shop/token, by: dana, want: invalid-policy}]
questions:
- id: identity-needs-background-off
  ask: This is all that a policy says about selection and scanning. What happens when it is applied?
  show: true
  answer: It is refused, because `background` defaults to true.
  wrong: ["It installs, and scans ignore the exclusion.", "It installs, and Kyverno turns scanning off for it.", "It is refused, because administrators cannot be excluded."]
  why: "A scan has no requester to compare, so Kyverno makes you write `background: false`."
  scenario:
    policy: {match: {any: [{resources: {kinds: [Secret]}}]}, exclude: {any: [{clusterRoles: [cluster-admin]}]}}
    requests: [{do: CREATE Secret shop/token, want: invalid-policy}]
- id: subjects-and-roles
  difference: identity-ored
  accordingTo: kyverno
  ask: Who is spared?
  show: true
  answer: "`dana`, and only while holding `cluster-admin`."
  wrong: ["`dana`, and also everyone who holds `cluster-admin`.", "`dana` in any case, since `subjects` comes first.", "Nobody, since the policy is refused."]
  why: The two fields are in one entry, so both must hold.
- id: subject-kinds
  ask: Which of these is not a kind of subject?
  answer: "`Role`"
  wrong: ["`User`", "`Group`", "`ServiceAccount`"]
  why: Subjects are the three that RBAC binds. Roles have fields of their own, `roles` and `clusterRoles`.
  scenario:
    policy: {background: false, match: {any: [{resources: {kinds: [Secret]}, subjects: [{kind: User, name: dana}, {kind: Group, name: sre}, {kind: ServiceAccount, name: deployer, namespace: ci}]}]}}
    requests:
    - {do: CREATE Secret shop/token, by: dana, want: applies}
    - {do: CREATE Secret shop/token, by: ivan, groups: [sre], want: applies}
    - {do: CREATE Secret shop/token, by: ci/deployer, want: applies}
- id: identity-fields-guides
  difference: identity-ored
  accordingTo: guides
  ask: How are `subjects`, `roles` and `clusterRoles` said to combine?
  answer: Any one of them is enough.
  wrong: [All of them must hold., Only the first one written counts., They cannot be used in one rule.]
  why: That is how study material puts it. In a cluster it is true only when each has an entry of its own under `any`.
- id: identity-only-entry
  difference: identity-alone
  accordingTo: kyverno
  ask: The user `dana` creates a Secret. What happens?
  show: true
  answer: No rule runs, because Kyverno refused to install the policy.
  wrong: ["The rule applies, because both entries hold.", "The rule does not match, because no entry holds alone.", "The rule applies, as it would for any other user."]
  why: Every entry of `match` needs `resources`, even under `all`. Put `subjects` in the first entry.
- id: subjects-beside-any
  ask: Whose Secrets does this select?
  show: true
  answer: Everyone's.
  wrong: [Only `dana`'s., Everyone's but `dana`'s., "Nobody's: the policy is refused."]
  why: "`subjects` stands beside `any`, not inside an entry. The policy installs, and Kyverno reads only the entries."
  scenario:
    policy: {background: false, match: {any: [{resources: {kinds: [Secret]}}], subjects: [{kind: User, name: dana}]}}
    requests: [{do: CREATE Secret shop/token, by: ivan, want: applies}, {do: CREATE Secret shop/token, by: dana, want: applies}]
- id: role-elsewhere
  ask: "`dana` holds the Role `editor` in `shop`, and creates a Secret in `billing`. What happens?"
  show: true
  answer: It is excluded, since `dana` holds that role somewhere.
  wrong: ["The rule applies, since the role is in `shop`.", "The rule applies, since only `clusterRoles` can be excluded.", "It is not matched, since `billing` is not named."]
  why: "`roles` asks who is asking, not where the object goes. To tie it to a place, add `resources.namespaces` to the entry."
  scenario:
    policy: {background: false, match: {any: [{resources: {kinds: [Secret]}}]}, exclude: {any: [{roles: ["shop:editor"]}]}}
    requests: [{do: CREATE Secret billing/token, by: dana, roles: ["shop:editor"], want: excluded}]
