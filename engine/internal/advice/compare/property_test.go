package compare_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"whymatch/engine"
	"whymatch/engine/full"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

var seeds = flag.Int("seeds", 12, "how many random edits to compare")

// choices has the ways to write each part of a rule. The last two are the precondition and the body.
var choices = [][]string{
	{"kinds: [ConfigMap]", "kinds: [ConfigMap, Service]", "kinds: [Service]"},
	{"", "namespaces: [a, b, c, d, e, f]", "namespaces: [a, b, c, d, e]", "namespaces: [a, legacy-*]"},
	{"", "operations: [CREATE]", "operations: [CREATE, UPDATE]", "names: [web-*]", "selector: {matchLabels: {tier: gold}}", "namespaceSelector: {matchLabels: {env: prod}}"},
	{"", "{resources: {names: [web-1]}}", "{resources: {namespaces: [f, legacy-x]}}", "{subjects: [{kind: User, name: bob}]}", "{clusterRoles: [admin]}"},
	{"Enforce", "Audit", "Enforce, failureActionOverrides: [{action: Audit, namespaces: [e]}]"},
	{"", "{key: '{{ request.name }}', operator: NotEquals, value: db}", "{key: '{{ request.namespace }}', operator: AnyNotIn, value: [b, c]}"},
	{
		`pattern: {metadata: {labels: {team: "?*"}}}`, `pattern: {metadata: {labels: {team: "shop | pay"}}}`, `pattern: {metadata: {=(labels): {=(team): shop}}}`,
		`deny: {conditions: {any: [{key: "{{ request.object.metadata.labels.team || '' }}", operator: AnyIn, value: [pay, ops]}]}}`,
		`cel: {expressions: [{expression: "object.metadata.?labels.team.orValue('') != 'ops'"}]}`,
	},
}

const firstOfLogic = 5

func written(picks []int) string {
	part := func(i int) string { return choices[i][picks[i]] }
	resources := slices.DeleteFunc([]string{part(0), part(1), part(2)}, func(field string) bool { return field == "" })
	fields := []string{"match: {any: [{resources: {" + strings.Join(resources, ", ") + "}}]}", "validate: {failureAction: " + part(4) + ", " + part(6) + "}"}
	if part(3) != "" {
		fields = append(fields, "exclude: {any: ["+part(3)+"]}")
	}
	if part(5) != "" {
		fields = append(fields, "preconditions: {all: ["+part(5)+"]}")
	}
	return classic(fields...)
}

func randomPicks(random *rand.Rand) (picks []int) {
	for _, ways := range choices {
		picks = append(picks, random.IntN(len(ways)))
	}
	return picks
}

func randomRequests(random *rand.Rand) (text string) {
	pick := func(words string) string {
		all := strings.Split(words, "|")
		return all[random.IntN(len(all))]
	}
	for range 150 {
		text += fmt.Sprintf("---\n{operation: %s, userInfo: {username: %s}, clusterRoles: [%s], namespaceLabels: {env: %s},"+
			" object: {apiVersion: v1, kind: %s, metadata: {name: %s, namespace: %s, labels: {%s%s}}}}\n",
			pick("CREATE|CREATE|UPDATE|DELETE"), pick("alice|bob"), pick("view|admin"), pick("prod|dev"), pick("ConfigMap|Service"),
			pick("web-1|web-2|db"), pick("a|b|e|f|g|legacy-x|legacy-y"), pick("|tier: gold, "), pick("|team: shop|team: pay|team: ops"))
	}
	return text
}

// endings asks Evaluate, which shares no code with the comparison, what comes of each request.
func endings(policy, requests string) (all []string) {
	answer := full.New().Evaluate(report.Scenario{Policy: policy, Request: requests}, engine.Options{})
	for i, result := range answer.Results {
		all = append(all, fmt.Sprint(answer.Admissions[i].Decision, " ", result.Status == report.StatusFail))
	}
	return all
}

func TestARequestThatIsTreatedDifferentlyIsNeverMissed(t *testing.T) {
	differing := 0
	for seed := range *seeds {
		random := rand.New(rand.NewPCG(uint64(seed), 0))
		picks := randomPicks(random)
		old := written(picks)
		edited := random.IntN(len(choices))
		picks[edited] = (picks[edited] + 1 + random.IntN(len(choices[edited])-1)) % len(choices[edited])
		now := written(picks)
		requests := randomRequests(random)
		c := compared(t, old, now, requests)
		before, after := endings(old, requests), endings(now, requests)
		for i := range before {
			isListed := slices.ContainsFunc(c.Differences, func(d report.Difference) bool { return d.Request.At.Line == 2*i+2 })
			if before[i] != after[i] && !isListed {
				t.Fatalf("seed %d: request %d goes from %s to %s, and is not listed\n%s\n%s", seed, i, before[i], after[i], old, now)
			}
		}
		derived := slices.DeleteFunc(c.Differences, func(d report.Difference) bool { return d.Derived == nil })
		if !slices.Equal(before, after) {
			differing++
			// A gap can stand for a change of logic. One of the selection or the action has to be found.
			if len(derived) == 0 && (edited < firstOfLogic || len(c.Gaps) == 0) {
				t.Errorf("seed %d: nothing is derived for\n%s\n%s", seed, old, now)
			}
		}
		for _, d := range derived {
			again, _ := full.New().Comparer(engine.Version{Policy: old}, engine.Version{Policy: now}, engine.Options{}).Given(d.Derived.Request)
			if len(again.Differences) != 1 || again.Differences[0].New.Decision != d.New.Decision {
				t.Errorf("seed %d: given as text, this makes no such difference:\n%s\n%s\n%s", seed, d.Derived.Request, old, now)
			}
		}
	}
	if differing < *seeds/2 {
		t.Errorf("only %d edits made a difference", differing)
	}
}

func TestAReformattedPolicyMakesNoDifference(t *testing.T) {
	for seed := range *seeds {
		policy := written(randomPicks(rand.New(rand.NewPCG(uint64(seed), 1))))
		sorted := yamlnode.From(yamlnode.Read(report.SourcePolicy, policy).Objects[0].Value())
		renamed := strings.NewReplacer("name: guard", "name: keeper", "name: check", "name: test").Replace(policy)
		for _, same := range []string{policy, "# A comment\n" + yamlnode.YAML(sorted), yamlnode.JSON(sorted), renamed} {
			c := compared(t, policy, same, "")
			isEvent := func(change report.PolicyChange) bool { return change.Event != report.PolicyReplaced }
			if len(c.Differences)+len(c.Gaps) > 0 || slices.ContainsFunc(c.Policies, isEvent) {
				t.Errorf("seed %d: %s\n%s", seed, told(c), same)
			}
		}
	}
}
