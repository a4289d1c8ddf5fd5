package admission

import (
	"whymatch/engine/internal/apiserver"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/internal/input/request"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// Admitted is the answer for one request.
type Admitted struct {
	report.Admission
	// Results has one item for each rule, in their order.
	Results []report.Result
	// Mutated is Admission.Object, with the writer of each value.
	Mutated *yamlnode.Node
}

// Admit takes a request the whole way, past the given rules.
func Admit(rules []*rule.Rule, r *request.Request, e *rule.Evaluation) Admitted {
	if e.AsCLI {
		return runCLI(rules, r, e).admitted()
	}
	// A review has no roles: Kyverno looks them up when it gets one.
	if r.IsReview() && !e.AsWritten {
		r = apiserver.WithBuiltInRoles(r)
	}
	w := newWay(rules, r, e)
	w.atAPIServer(onArrival, w.state.Server.Receive, w.state.Server.RunPlugins)
	beforeMutations := w.state.Request
	w.mutate(w.mutatingWebhooks())
	w.finish()
	w.validate()
	decided := w.decide()
	w.trigger(&decided)
	w.tellWhatIsRecorded()

	w.noteArbitraryOrder(beforeMutations, &decided)
	markSecondary(rules, w.results, r)
	return Admitted{decided, w.results, w.state.Request.Object}
}

// way is one request on its way.
type way struct {
	rules []*rule.Rule
	state *rule.State
	// results and isInReach have an item for each rule. One is in reach if some object could get to it.
	results   []report.Result
	isInReach []bool

	stops    []report.Stop
	findings []finding
	// entries wait for the decision, in a state that explains.
	entries []entry
	// unknownMutation is the first mutation that applies and whose change cannot be told, or nil.
	unknownMutation *rule.Rule
	// isPastLimit is set once a mutation has run into a limit. The mutations are then not run again.
	isPastLimit bool
	// again is set during the second round of mutations.
	again  bool
	stages rule.Stages
}

func newWay(rules []*rule.Rule, r *request.Request, e *rule.Evaluation) *way {
	return &way{rules: rules, state: e.State(r), results: make([]report.Result, len(rules)), isInReach: make([]bool, len(rules))}
}

// mutate calls each webhook in turn. If one has changed the object, the plugins run again, and so
// does each webhook that has not seen the object as it now is.
// Kubernetes: pkg/admission/reinvocation.go in k8s.io/apiserver.
func (w *way) mutate(webhooks []mutatingWebhook) {
	received := w.state
	lastSeen := make([]*rule.State, len(webhooks))
	for i, webhook := range webhooks {
		if w.call(webhook) {
			lastSeen[i] = w.state
		}
	}
	if w.state == received || !w.hasAPIServer() || w.isPastLimit {
		return
	}
	w.again = true
	w.atAPIServer(onSecondRound, w.state.Server.RunPlugins)
	for i, webhook := range webhooks {
		if lastSeen[i] != nil && lastSeen[i] != w.state && !webhook.hook.IsCalledOnce {
			w.call(webhook)
		}
	}
	w.again = false
}

func (w *way) finish() { w.atAPIServer(beforeValidation, w.state.Server.Finish) }

func (w *way) validate() {
	// Images come first, since `mutateDigest` changes what the others see.
	isOfImages := func(definition *policy.Rule) bool { return definition.Type() == policy.VerifyImages }
	w.answerEach(isOfImages, nil)
	w.answerEach(func(definition *policy.Rule) bool {
		return !isMutation(definition) && !definition.IsTriggered() && !isOfImages(definition)
	}, nil)
	w.findRefusals()
}

// findRefusals is for the validating webhooks that no result has asked about: that of a triggered
// rule, and the second one of a verifyImages rule. Their matchConditions may fail to evaluate.
func (w *way) findRefusals() {
	for _, r := range w.rules {
		if !r.Definition.IsTriggered() && r.Definition.Type() != policy.VerifyImages || r.Refused || w.state.Request.Background {
			continue
		}
		stakes := r.Stakes(w.state)
		if !r.Definition.IsTriggered() {
			stakes.Webhook = stakes.ViolationWebhook
		}
		if stakes.Webhook == nil {
			continue
		}
		if call := w.state.Route.Call(stakes.Webhook); call.Verdict == report.Failed {
			w.findings = append(w.findings, finding{Finding: rule.Finding{Rule: r}, state: w.state, stakes: stakes, refusal: call})
		}
	}
}

func isMutation(definition *policy.Rule) bool { return definition.Type() == policy.Mutate }

// answerEach runs rules that leave the object as it is. Take, if there is one, is given each effect.
func (w *way) answerEach(isDue func(*policy.Rule) bool, take func(position int, effect rule.Effect)) {
	var earlier []rule.Finding
	for i, r := range w.rules {
		if !isDue(r.Definition) {
			continue
		}
		if len(earlier) > 0 && earlier[0].Rule.Document != r.Document {
			earlier = nil
		}
		var effect rule.Effect
		effect, earlier = w.answer(i, earlier)
		if take != nil {
			take(i, effect)
		}
	}
}
