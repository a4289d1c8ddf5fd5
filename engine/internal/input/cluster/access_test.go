package cluster_test

import (
	"strings"
	"testing"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/report"
)

const (
	rbac        = "apiVersion: rbac.authorization.k8s.io/v1\n"
	allSecrets  = "[{apiGroups: [''], resources: [secrets], verbs: ['*']}]"
	itsAccount  = "subjects: [{kind: ServiceAccount, name: kyverno-background-controller, namespace: kyverno}]\n"
	toEditRole  = "roleRef: {kind: ClusterRole, name: edit}\n"
	inTeamA     = rbac + "kind: RoleBinding\nmetadata: {name: b, namespace: team-a}\n"
	aggregating = rbac + "kind: ClusterRole\nrules: " + allSecrets + "\nmetadata: {name: more, labels: "
)

func secrets(namespace string) cluster.Access {
	return cluster.Access{By: cluster.Background, Verbs: []string{"get", "create"}, Resource: "secrets", Namespace: namespace}
}

func TestWhatAControllerLacks(t *testing.T) {
	reviewed := secrets("team-a")
	reviewed.IsReview = true
	toGroup := inTeamA + toEditRole + "subjects: [{kind: Group, name: 'system:serviceaccounts:kyverno'}]"
	policies := cluster.Access{By: cluster.Background, Verbs: []string{"get", "create"}, Group: "networking.k8s.io", Resource: "networkpolicies"}
	for name, c := range map[string]struct {
		text    string
		access  cluster.Access
		lacking string
	}{
		"by default":                    {"", secrets("team-a"), "get create"},
		"in its own namespace":          {"", secrets("kyverno"), "create"},
		"by the chart's values":         {"", policies, ""},
		"with those replaced":           {"backgroundController: {rbac: {coreClusterRole: {extraResources: []}}}", policies, "create"},
		"without the view role":         {"backgroundController: {rbac: {createViewRoleBinding: false}}", policies, "get"},
		"without the chart's roles":     {"backgroundController: {rbac: {create: false}}", policies, "get create"},
		"with extra resources":          {"backgroundController: {rbac: {clusterRole: {extraResources: " + allSecrets + "}}}", secrets("team-a"), ""},
		"with another's":                {"admissionController: {rbac: {clusterRole: {extraResources: " + allSecrets + "}}}", secrets("team-a"), "get create"},
		"with the label":                {aggregating + "{rbac.kyverno.io/aggregate-to-background-controller: 'true'}}", secrets("team-a"), ""},
		"with the older labels":         {aggregating + "{app.kubernetes.io/component: background-controller, app.kubernetes.io/instance: kyverno, app.kubernetes.io/part-of: kyverno}}", secrets("team-a"), ""},
		"with only some of them":        {aggregating + "{app.kubernetes.io/component: background-controller}}", secrets("team-a"), "get create"},
		"by way of the view role":       {aggregating + "{rbac.authorization.k8s.io/aggregate-to-view: 'true'}}", secrets("team-a"), ""},
		"bound in the namespace":        {inTeamA + toEditRole + itsAccount, secrets("team-a"), ""},
		"bound in another":              {inTeamA + toEditRole + itsAccount, secrets("team-b"), "get create"},
		"bound as a group":              {toGroup, secrets("team-a"), ""},
		"bound as a group, in a review": {toGroup, reviewed, "get create"},
	} {
		parsed, _ := cluster.Parse(c.text)
		lacking := parsed.Lacking(c.access)
		if got := strings.Join(lacking.Verbs, " "); got != c.lacking {
			t.Errorf("%s: lacks %q, want %q", name, got, c.lacking)
		}
		if roles := parsed.Grant(lacking); c.lacking != "" {
			granted, _ := cluster.Parse(report.Scenario{Cluster: c.text}.Apply(parsed.AppendDocument(roles[0], roles[1:]...)).Cluster)
			if left := granted.Lacking(c.access).Verbs; len(left) > 0 {
				t.Errorf("%s: lacks %q after the fix", name, left)
			}
		}
	}
}

func TestWhichKindsAreComplete(t *testing.T) {
	scaler := kube.KindOf("autoscaling/v2", "HorizontalPodAutoscaler")
	inVersion := func(version string) string {
		return "---\n{apiVersion: autoscaling/" + version + ", kind: HorizontalPodAutoscaler, metadata: {name: " + version + "}}\n"
	}
	for text, c := range map[string]struct {
		kind       kube.GVK
		isComplete bool
	}{
		inVersion("v2"):                   {scaler, true},
		inVersion("v2") + inVersion("v1"): {scaler, false},
		"{apiVersion: v1, kind: ConfigMap, metadata: {name: kyverno, namespace: kyverno}}":         {kube.KindOf("v1", "ConfigMap"), false},
		"{apiVersion: cli.kyverno.io/v1alpha1, kind: Values, namespaces: [{metadata: {name: a}}]}": {kube.Namespace, true},
	} {
		parsed, _ := cluster.Parse(text)
		if stock := parsed.Stored(c.kind, nil); len(stock.Objects) != 1 || stock.IsComplete != c.isComplete {
			t.Errorf("%s: %d objects, complete: %t", text, len(stock.Objects), stock.IsComplete)
		}
	}
}
