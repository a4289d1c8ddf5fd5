package lint_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"whymatch/engine"
	"whymatch/engine/report"
)

var policies = flag.Int("policies", 500, "how many random policies to lint")

// A small world, so that random filters often meet and random requests often fit them.
type world struct{ *rand.Rand }

func (w world) pick(choices ...string) string { return choices[w.IntN(len(choices))] }

func (w world) list(choices ...string) string {
	items := make([]string, 1+w.IntN(2))
	for i := range items {
		items[i] = w.pick(choices...)
	}
	return "[" + strings.Join(items, ", ") + "]"
}

func (w world) selector() string {
	if w.IntN(2) == 0 {
		return "{matchLabels: {" + w.pick("env: a", "env: b", "env: '*'", "'e*': a", "env: a, 'e*': b", "kubernetes.io/metadata.name: kube-system") + "}}"
	}
	return "{matchExpressions: " + w.list("{key: env, operator: In, values: [a]}", "{key: env, operator: NotIn, values: [a]}", "{key: env, operator: NotIn, values: [a, b]}",
		"{key: env, operator: Exists}", "{key: env, operator: DoesNotExist}") + "}"
}

func (w world) filter(needsKinds bool) string {
	var resources, fields []string
	sometimes := func(to *[]string, oneIn int, field string) {
		if w.IntN(oneIn) == 0 {
			*to = append(*to, field)
		}
	}
	if needsKinds || w.IntN(2) == 0 {
		resources = append(resources, "kinds: "+w.list("Pod", "Pod", "v1/Pod", "Pod/status", "Pod/*", "'*/*'", "Deployment", "'D*'", "CronJob", "Namespace", "Node", "ReplicaSet", "ClusterRole"))
	}
	sometimes(&resources, 3, "namespaces: "+w.list("a", "ab", "a*", "'?'", "'*b'", "'*'", "kube-system", "kube-public", "kube-*"))
	sometimes(&resources, 6, "names: "+w.list("a", "ab", "a*", "'?'", "'*'"))
	sometimes(&resources, 5, "operations: "+w.list("CREATE", "UPDATE", "DELETE"))
	sometimes(&resources, 6, "selector: "+w.selector())
	sometimes(&resources, 7, "namespaceSelector: "+w.selector())
	sometimes(&resources, 12, "annotations: {"+w.pick("env: a", "env: b", "env: '?'", "'*': a")+"}")
	sometimes(&fields, 7, "subjects: "+w.list("{kind: User, name: bob}", "{kind: User, name: 'system:*'}", "{kind: ServiceAccount, namespace: a, name: b}", "{kind: Group, name: system:nodes}", "{kind: Group, name: dev}"))
	sometimes(&fields, 12, "clusterRoles: "+w.pick("[]", "[a]", "[b]", "[a, b]"))
	return "{" + strings.Join(append(fields, "resources: {"+strings.Join(resources, ", ")+"}"), ", ") + "}"
}

func (w world) block(name string) string {
	entries := make([]string, 1+w.IntN(2))
	for i := range entries {
		entries[i] = w.filter(name == "match")
	}
	return block(name, w.pick("any", "all"), entries...)
}

func (w world) request() string {
	kind := w.pick("v1 Pod", "v1 Pod", "v1 Pod status", "v1 Pod ephemeralcontainers", "apps/v1 Deployment", "apps/v1 ReplicaSet", "batch/v1 CronJob", "v1 Namespace", "v1 Node", "rbac.authorization.k8s.io/v1 ClusterRole")
	parts := append(strings.Fields(kind), "")
	pairs := func() string { return w.pick("{}", "{env: a}", "{env: b}", "{env: c, extra: a}") }
	return fmt.Sprintf("{operation: %s, subResource: '%s', userInfo: {username: %s, groups: %s}, clusterRoles: %s, namespaceLabels: %s,\n"+
		" object: {apiVersion: %s, kind: %s, metadata: {name: %s, namespace: %s, labels: %s, annotations: %s}}}\n---\n",
		w.pick("CREATE", "UPDATE", "DELETE"), parts[2], w.pick("bob", "system:serviceaccount:a:b"), w.pick("[dev]", "[ops]", "[dev, system:nodes]"), w.pick("[]", "[a]", "[a, b]"), pairs(),
		parts[0], parts[1], w.pick("a", "ab", "b", "kube-system"), w.pick("a", "ab", "b", "kube-system", "kube-public", "kube-x"), pairs(), pairs())
}

// TestNeverMeansNever looks for a request that contradicts what a lint claims of all requests.
func TestNeverMeansNever(t *testing.T) {
	w := world{rand.New(rand.NewPCG(1, 2))}
	var requests strings.Builder
	for range 250 {
		requests.WriteString(w.request())
	}
	linter := engine.New()
	judge := engine.New()
	claims := map[string]int{}
	outcomes := func(policy string) (all []report.Outcome) {
		for _, result := range judge.Evaluate(report.Scenario{Policy: policy, Request: requests.String()}, engine.Options{}).Results {
			all = append(all, result.Outcome)
		}
		return all
	}
	for range *policies {
		match := w.block("match")
		policy := policyOf(match + w.pick("", w.block("exclude"), w.block("exclude")) + deny)
		problems := linter.Evaluate(report.Scenario{Policy: policy}, engine.Options{}).Problems
		if report.HasError(problems) {
			continue
		}
		for _, problem := range problems {
			claim := problem.Code
			var holds bool
			switch says := func(text string) bool { return strings.Contains(problem.Message, text) }; {
			case claims[claim] > *policies/10 && !says("this entry"): // the commonest claims would take all the time
				continue
			case claim == "never-delivered" || claim == "never-matches" && says("the rule never applies"):
				holds = !slices.Contains(outcomes(policy), applies)
			case claim == "never-matches" && says("this entry selects nothing"):
				claim = "dead entry"
				holds = slices.Equal(outcomes(policy), outcomes(neutralised(policy, problem.Line)))
			case claim == "useless-exclude":
				holds = slices.Equal(outcomes(policy), outcomes(neutralised(policy, problem.Line)))
			default:
				continue
			}
			claims[claim]++
			if !holds {
				t.Errorf("%s\na request contradicts line %d: %s", policy, problem.Line, problem.Message)
			}
		}
	}
	for _, claim := range []string{"never-matches", "dead entry", "useless-exclude", "never-delivered"} {
		if claims[claim] < 10 {
			t.Errorf("only %d claims of %s were put to the test", claims[claim], claim)
		}
	}
}

// neutralised makes the filter on a line hold for nobody, in a way that autogen and the webhook do not notice.
func neutralised(policy string, line int) string {
	lines := strings.Split(policy, "\n")
	if strings.Contains(lines[line-1], "all:") {
		line++
	}
	lines[line-1] = strings.Replace(lines[line-1], "- {", "- {roles: ['no:body'], ", 1)
	return strings.Join(lines, "\n")
}
