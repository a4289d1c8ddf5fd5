package paste

import (
	"cmp"
	"slices"
	"strings"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/report"
)

var reportGroups = []string{"wgpolicyk8s.io", "openreports.io", "reports.kyverno.io"}

func groupOf(object *yamlnode.Node) string {
	group, _, _ := strings.Cut(object.Get("apiVersion").Str(), "/")
	return group
}

// IsReport reports whether a document holds Kyverno's results. One with none may be a request to create it.
func IsReport(object *yamlnode.Node) bool {
	return slices.Contains(reportGroups, groupOf(object)) && (object.Has("results") || object.Has("summary") || object.Has("spec", "results"))
}

func findDocument(object *yamlnode.Node) (Found, bool) {
	kind := object.Get("kind").Str()
	found := func(message, words string) (Found, bool) {
		return Found{Problem: report.Error(Code, object.Nearest("kind").FieldRange().Or(object.HeadRange()), message), words: words}, true
	}
	switch group := groupOf(object); {
	case IsReport(object):
		return found("This is a "+report.Code(kind)+", which holds Kyverno's results and not the object that they are about. Paste that object"+howToGet(object)+
			". With `background: true` and the manifest under `object:`, it is judged as a scan.", resultsOf(object))
	case group == "chainsaw.kyverno.io":
		return found("This is a Chainsaw "+report.Code(kind)+", which lists steps to take on a cluster. Paste the policy and the manifest that its steps apply, or drop its folder on the page.", object.Written())
	case group == "cli.kyverno.io" && kind == "Test" && !cluster.IsForCLI(object):
		return found("This is a test for Kyverno's CLI, which only names its files. Paste those, or drop its folder on the page.", resultsOf(object))
	}
	return Found{}, false
}

func howToGet(policyReport *yamlnode.Node) string {
	subject := cmp.Or(policyReport.Get("scope"), policyReport.Get("results").Child(0).Get("resources").Child(0))
	if !subject.Has("kind") || !subject.Has("name") {
		return ""
	}
	command := "kubectl get " + report.ShellWord(strings.ToLower(subject.Get("kind").Str())) + " " + report.ShellWord(subject.Get("name").Str())
	if namespace := subject.Get("namespace").Str(); namespace != "" {
		command += " --namespace=" + report.ShellWord(namespace)
	}
	return ": " + report.Code(command+" -o yaml")
}

// resultsOf lists each result's policy and rule, those that did not pass first.
func resultsOf(object *yamlnode.Node) string {
	var troubled, others strings.Builder
	for _, result := range slices.Concat(object.Get("results").Items(), object.Get("spec", "results").Items()) {
		list := &others
		if status := result.Get("result").Str(); status != "pass" && status != "skip" {
			list = &troubled
		}
		list.WriteString(result.Get("policy").Str() + "/" + result.Get("rule").Str() + "\n")
	}
	return troubled.String() + others.String()
}
