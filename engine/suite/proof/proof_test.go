package proof_test

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"whymatch/engine/full"
	"whymatch/engine/report"
	"whymatch/engine/sorting"
	"whymatch/engine/suite"
	"whymatch/engine/suite/proof"
)

const (
	pods      = "match: {any: [{resources: {kinds: [Pod]}}]}"
	wantsTeam = "validate: {pattern: {metadata: {labels: {team: '?*'}}}}"
	makesPDB  = `match: {any: [{resources: {kinds: [Pod]}}]}, generate: {apiVersion: policy/v1, kind: PodDisruptionBudget, name: a, namespace: shop, data: {spec: {minAvailable: 1}}}`
	excepts   = "{apiVersion: kyverno.io/v2, kind: PolicyException, metadata: {name: e, namespace: shop}, spec: {exceptions: [{policyName: guard, ruleNames: [check]}], " + pods + "}}"
	unbound   = "{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicy, metadata: {name: guard}, spec: {matchConstraints: {resourceRules: [{apiGroups: [''], apiVersions: [v1], operations: [CREATE], resources: [pods]}]}, validations: [{expression: 'false'}]}}"
	// A default installation leaves kube-system alone, and this one the namespace shop.
	filtersShop = "{apiVersion: v1, kind: ConfigMap, metadata: {name: kyverno, namespace: kyverno}, data: {resourceFilters: '[*,shop,*]'}}"
)

func pod(name, namespace string) string {
	return "{apiVersion: v1, kind: Pod, metadata: {name: " + name + ", namespace: " + namespace + "}, spec: {containers: [{name: app, image: nginx}]}}\n---\n"
}

func service(name string) string {
	return "{apiVersion: v1, kind: Service, metadata: {name: " + name + ", namespace: shop}}\n---\n"
}

// example is a test of the policy guard. Its resource is the Pod shop/web, unless it has others.
type example struct {
	name, spec, rule, resources, expects, cluster string
	// policy takes the place of the one that spec and rule make.
	policy, exception string
	// expected is the file expected.yaml.
	expected string
	// want has the code of each doubt, and says is a part of the first.
	want, says string
}

func (x example) run(t *testing.T) (suite.Result, []proof.Doubt) {
	t.Helper()
	files := suite.Texts{
		"exception.yaml": x.exception,
		"policy.yaml":    cmp.Or(x.policy, fmt.Sprintf("{apiVersion: kyverno.io/v1, kind: ClusterPolicy, metadata: {name: guard}, spec: {%s rules: [{name: check, %s}]}}", x.spec, x.rule)),
		"resources.yaml": cmp.Or(x.resources, pod("web", "shop")),
		"expected.yaml":  x.expected,
		"other.yaml":     pod("other", "shop"),
		"test.yaml":      "{apiVersion: cli.kyverno.io/v1alpha1, kind: Test, policies: [policy.yaml], exceptions: [exception.yaml], resources: [resources.yaml], results: [{policy: guard, " + x.expects + "}]}",
	}
	e := full.New()
	test := suite.Run(e, files, "test.yaml", suite.Options{})[0]
	if !test.Passes() || len(test.Rows) == 0 {
		t.Fatalf("the test is not green: %+v %+v", test.Problems, test.Rows)
	}
	return test, proof.Check(e, test, proof.Options{Cluster: sorting.Sorted{Scenario: report.Scenario{Cluster: x.cluster}}})
}

func (x example) check(t *testing.T) {
	_, doubts := x.run(t)
	var codes []string
	for _, doubt := range doubts {
		codes = append(codes, string(doubt.Code))
	}
	if got := strings.Join(codes, " "); got != x.want {
		t.Fatalf("the doubts are %+v, want %q", doubts, x.want)
	}
	if x.says != "" && !strings.Contains(doubts[0].Clause+" "+doubts[0].Reason, x.says) {
		t.Errorf("%+v does not say %q", doubts[0], x.says)
	}
}

func expects(result string) string { return "rule: check, resources: [web], result: " + result }

func TestExpectationsThatProveNothing(t *testing.T) {
	for _, x := range []example{
		{name: "another kind", rule: pods + "," + wantsTeam, resources: service("web"), expects: expects("fail"), want: "not-selected", says: "`Service` is not in `[Pod]`"},
		{name: "a pass that is an exclusion", rule: pods + ", exclude: {any: [{resources: {namespaces: [shop]}}]}," + wantsTeam, expects: expects("pass"), want: "not-selected"},
		{name: "a renamed rule", rule: pods + "," + wantsTeam, expects: "rule: old, resources: [web], result: skip", want: "no-such-rule", says: "no rule `old`. It has `check`."},
		{name: "a renamed resource", rule: pods + "," + wantsTeam, expects: "rule: check, resources: [gone], result: fail", want: "no-such-resource"},
		{name: "an object that is not compared", rule: pods + ", mutate: {patchStrategicMerge: {metadata: {labels: {a: b}}}}", expects: expects("fail") + ", patchedResources: other.yaml", want: "not-compared"},
		{name: "a source that is not there", rule: pods + ", generate: {apiVersion: v1, kind: ConfigMap, name: a, namespace: shop, clone: {namespace: b, name: c}}", expects: expects("pass") + ", generatedResource: other.yaml", want: "not-compared"},
		{name: "a refused policy", rule: "match: {any: [{resources: {kinds: ['*']}}]}," + wantsTeam, expects: expects("pass"), want: "policy-refused"},
		{name: "kube-system", rule: pods + "," + wantsTeam, resources: pod("web", "kube-system"), expects: expects("fail"), want: "not-sent", says: "namespaceSelector"},
		{name: "the user's filters", rule: pods + "," + wantsTeam, expects: expects("fail"), cluster: filtersShop, want: "not-sent", says: "[*,shop,*]"},
		{name: "a default", rule: pods + ", validate: {pattern: {spec: {containers: [{imagePullPolicy: Always}]}}}", expects: expects("fail"), want: "answers-otherwise", says: "with what the API server adds, a cluster answers `pass`"},
		{name: "an exception that the cluster ignores", rule: pods + "," + wantsTeam, exception: excepts, expects: expects("skip"), cluster: "{apiVersion: v1, kind: Namespace, metadata: {name: shop}}", want: "answers-otherwise", says: "ignores it"},
		{name: "a permission that the cluster lacks", rule: makesPDB, expects: expects("pass"), cluster: "{apiVersion: v1, kind: Namespace, metadata: {name: shop}}", want: "policy-refused"},
	} {
		t.Run(x.name, x.check)
	}
}

func TestExpectationsThatAreMeant(t *testing.T) {
	for _, x := range []example{
		{name: "a violation", rule: pods + "," + wantsTeam, expects: expects("fail")},
		{name: "an exclusion", rule: pods + ", exclude: {any: [{resources: {namespaces: [shop]}}]}," + wantsTeam, expects: expects("skip")},
		{name: "an exclusion of what is never sent", rule: pods + ", exclude: {any: [{resources: {namespaces: [kube-system]}}]}," + wantsTeam, resources: pod("web", "kube-system"), expects: expects("skip")},
		{name: "a precondition", rule: pods + ", preconditions: {all: [{key: '{{request.object.metadata.name}}', operator: Equals, value: db}]}," + wantsTeam, expects: expects("skip")},
		{name: "an exception", rule: pods + "," + wantsTeam, exception: excepts, expects: expects("skip")},
		{name: "a binding that is elsewhere", policy: unbound, expects: "resources: [web], result: fail"},
		{name: "another kind of the same name", rule: pods + "," + wantsTeam, resources: pod("web", "shop") + service("web"), expects: expects("fail")},
		{name: "every resource", rule: pods + "," + wantsTeam, resources: pod("web", "shop") + service("db"), expects: "rule: check, result: fail"},
		{name: "a policy for scans", spec: "admission: false,", rule: pods + "," + wantsTeam, expects: expects("fail")},
		{name: "a permission that nobody has told of", rule: makesPDB, expects: expects("pass")},
		{name: "a kind that nobody has told of", rule: pods + ", generate: {apiVersion: example.com/v1, kind: Widget, name: a, namespace: shop, data: {spec: {a: b}}}", expects: expects("pass")},
		{name: "a requester that the test does not name", spec: "background: false,", rule: pods + ", exclude: {any: [{subjects: [{kind: Group, name: 'system:authenticated'}]}]}," + wantsTeam, expects: expects("fail")},
	} {
		t.Run(x.name, x.check)
	}
}

func TestDoubtsAreGroupedByCause(t *testing.T) {
	test, doubts := example{
		rule: pods + "," + wantsTeam, resources: service("a") + pod("b", "kube-system") + service("c"),
		expects: "rule: check, resources: [a, b], result: fail}, {policy: guard, rule: check, resources: [c], result: pass",
	}.run(t)
	groups := proof.Group(test, doubts)
	if len(groups) != 2 || len(groups[0]) != 2 || groups[0][1].Row != 2 || groups[1][0].Code != proof.NotSent {
		t.Errorf("the groups are %+v", groups)
	}
}
