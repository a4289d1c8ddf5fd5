title: Exclude subtracts, in no order
competency: selection
summary: A rule selects `match` minus `exclude`. Exclude always wins, whatever the order or the detail. Each entry under `exclude.any` is a hole of its own.
text: |
  `exclude` is written like `match`, though it needs no `kinds`, and is subtracted from it. A request is
  selected when `match` holds and `exclude` does not.

  This is not a firewall's list. Nothing depends on which block is written first, and a more exact
  `match` does not beat a wider `exclude`. No entry can bring back what has been excluded: make the
  exclusion itself smaller.

  AND and OR work as in `match`, but their effect turns around. A second entry under `exclude.any`
  spares more. A second field in one entry spares less.
scenario:
  policy:
    match: {any: [{resources: {kinds: [Secret]}}]}
    exclude: {any: [{resources: {namespaces: [shop]}}, {resources: {names: [legacy]}}]}
  requests:
  - {do: CREATE Secret shop/token, want: excluded}
task:
  goal: The author meant to check only Secrets, and to spare one, `legacy` in `shop`. Make the exclusion that small.
  hints: [Two entries under `any` are two holes. Put both fields in one entry.]
  requests:
  - {do: CREATE Secret shop/legacy, want: spared}
  - {do: CREATE Secret shop/token, want: applies}
  - {do: UPDATE Secret billing/legacy, want: applies}
  - {do: UPDATE Secret shop/legacy, want: spared}
  - {do: CREATE Service shop/web, want: spared}
  solution:
    match: {any: [{resources: {kinds: [Secret]}}]}
    exclude: {any: [{resources: {namespaces: [shop], names: [legacy]}}]}
differences:
- id: exclude-subset
  guides: "`exclude` must be a subset of `match`."
  kyverno: That is not enforced. A wider or unrelated exclusion installs, and only some that plainly empty the match are refused.
  safe: Keep exclusions inside the match, and test that something is still selected.
  scenario:
    policy: {match: {any: [{resources: {kinds: [Secret], namespaces: [team-a]}}]}, exclude: {any: [{resources: {namespaces: ["team-*"]}}]}}
    requests: [{do: CREATE Secret team-a/token, want: excluded}]
questions:
- id: exclude-beats-exact
  ask: The Secret `root-key` is created in `vault`. What happens?
  show: true
  answer: "It is excluded, because `exclude` covers it too."
  wrong: ["The rule applies, because `match` is more exact.", "The rule applies, because `match` comes last.", The rule reports an error for the conflict.]
  why: Exclude is subtracted from the whole match. Neither order nor detail gives `match` any weight.
  scenario:
    policy:
      exclude: {any: [{resources: {namespaces: [vault]}}]}
      match: {any: [{resources: {kinds: [ConfigMap]}}, {resources: {kinds: [Secret], names: [root-key]}}]}
    requests: [{do: CREATE Secret vault/root-key, want: excluded}]
- id: exclude-all
  difference: kinds-mandatory
  accordingTo: kyverno
  ask: Which Secrets are spared?
  show: true
  answer: Those in `shop` whose name starts with `tmp-`.
  wrong: ["Those in `shop`, and also those whose name starts with `tmp-`.", "All of them, since the exclusion says `all`.", "None, since the exclusion has no `kinds`."]
  why: Under `all`, both entries must hold before anything is subtracted. An `exclude` entry needs no `kinds`.
  scenario:
    policy: {match: {any: [{resources: {kinds: [Secret]}}]}, exclude: {all: [{resources: {namespaces: [shop]}}, {resources: {names: ["tmp-*"]}}]}}
    requests:
    - {do: CREATE Secret shop/tmp-1, want: excluded}
    - {do: CREATE Secret shop/token, want: applies}
    - {do: CREATE Secret billing/tmp-1, want: applies}
- id: wider-exclude
  difference: exclude-subset
  accordingTo: kyverno
  ask: This exclusion is wider than the match. What happens?
  show: true
  answer: "The policy installs, and then selects nothing at all."
  wrong: [The policy is refused., "The policy installs, and the exclusion is ignored.", "The policy installs, and selects the other teams."]
  why: Kyverno catches only a few plain cases of an empty selection. This one installs and silently checks nothing.
- id: exclude-relation-guides
  difference: exclude-subset
  accordingTo: guides
  ask: How should what `exclude` names relate to what `match` names?
  answer: It is a subset of it.
  wrong: [It is a superset of it., It is exactly equal to it., It has nothing in common with it.]
  why: An exclusion is meant to carve a part out of the match. That is good practice, though Kyverno does not insist on it.
  scenario:
    policy: {match: {any: [{resources: {kinds: [Secret], namespaces: ["team-*"]}}]}, exclude: {any: [{resources: {namespaces: [team-a]}}]}}
    requests: [{do: CREATE Secret team-a/token, want: excluded}, {do: CREATE Secret team-b/token, want: applies}]
