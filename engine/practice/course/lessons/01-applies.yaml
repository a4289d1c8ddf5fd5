title: “Does it apply?” comes before “does it pass?”
competency: selection
summary: Selection (`match`, `exclude`, preconditions) comes first, and the body runs only on what is left. What `match` or `exclude` leaves out gets no result at all, so “allowed” never proves “checked”.
text: |
  A Kyverno rule has two halves. The first selects requests: `match`, `exclude` and `preconditions`.
  The second is the body, which validates, mutates, generates or verifies images. The body runs only
  on what the first half selects.

  So a successful `kubectl apply` proves little. The object may have passed the check. It may have
  failed and been let in, as it is under `Audit`, which only reports. Or the check never ran, and that
  is the hardest to notice, because a rule that does not match says nothing and records nothing.
  When a policy seems broken, ask “does it apply?” before you read its pattern.

  The lessons on selection are about that first question. “Applies” means that the body runs, whether
  the object then passes or fails. Every other outcome says where the request stopped, and later lessons
  take them in turn. The names are whymatch's own.
table:
- [Outcome, What stopped the request]
- [Invalid policy, The policy would not install]
- ["Not matched, excluded", "`match`, `exclude`"]
- ["Not sent, filtered", The way Kyverno is set up]
- ["Skipped, error", "A precondition that is false, or broken"]
- [Not reached, "An earlier rule, under `applyRules: One`"]
- [Excepted, "A `PolicyException`"]
scenario:
  policy: {match: {any: [{resources: {kinds: [Deployment], namespaces: [shop]}}]}}
  requests:
  - {do: CREATE Deployment shop-eu/cart, want: not-matched}
task:
  goal: The shop has opened a second namespace. Make the rule apply to Deployments in `shop-eu` as well, and still leave `billing` and other kinds alone.
  hints: ["`namespaces` is a list. Add `shop-eu` to it."]
  requests:
  - {do: CREATE Deployment shop-eu/cart, want: applies}
  - {do: UPDATE Deployment shop/web, labels: {owner: dana}, want: applies}
  - {do: CREATE Deployment billing/ledger, want: spared}
  - {do: CREATE Service shop-eu/cart, want: spared}
  solution: {match: {any: [{resources: {kinds: [Deployment], namespaces: [shop, shop-eu]}}]}}
questions:
- id: silent-success
  ask: An enforcing rule requires the label `owner`. A new Deployment without it is accepted, and no report mentions it. What should you suspect first?
  answer: The rule never selected the request at all.
  wrong: [The rule's precondition was false., The rule's pattern passed by accident., The rule failed and only logged a warning.]
  why: A rule that does not match leaves no trace. A pass, a failure and a false precondition would each leave a result.
  scenario:
    policy: {match: {any: [{resources: {kinds: [Deployment], namespaces: [shop]}}]}}
    requests: [{do: CREATE Deployment billing/ledger, want: not-matched allowed reported-none}]
- id: good-object-applies
  ask: This rule requires the label `owner`. A Secret that has the label is created in `shop`. Does the rule apply to it?
  show: true
  answer: Yes. The body runs, and the Secret passes.
  wrong: [No. A rule applies only to objects that break it., No. Kyverno skips objects that are already compliant., Only during the next background scan.]
  why: Selection does not ask whether the object would pass. A compliant object is selected like any other, and its result is `pass`.
  scenario:
    policy: {match: {any: [{resources: {kinds: [Secret], namespaces: [shop]}}]}}
    requests: [{do: CREATE Secret shop/token, labels: {owner: dana}, want: applies pass}]
