package apiserver

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/internal/input/request"
	"whymatch/engine/report"
)

func read(t *testing.T, requestText, clusterText string) (*request.Request, *cluster.Cluster) {
	t.Helper()
	c, _ := cluster.Parse(clusterText)
	requests, c, problems := request.Parse(requestText, c)
	if len(requests) != 1 {
		t.Fatalf("%s: %+v", requestText, problems)
	}
	return requests[0], c
}

func manifest(kind, rest string) string {
	slash := strings.LastIndexByte(kind, '/')
	if !strings.Contains(rest, "metadata: {name") && !strings.Contains(rest, "generateName") {
		rest = "metadata: {name: web}, " + rest
	}
	return fmt.Sprintf("{apiVersion: %s, kind: %s, %s}", kind[:slash], kind[slash+1:], rest)
}

func pod(spec string) string {
	return manifest("v1/Pod", "spec: {containers: [{name: app, image: nginx}], "+spec+"}")
}

// requireFields takes lines of a dotted path in the request and its value in YAML, or "absent".
func requireFields(t *testing.T, r *request.Request, want string) {
	t.Helper()
	for line := range strings.Lines(strings.TrimSpace(want)) {
		path, text, _ := strings.Cut(strings.TrimSpace(line), " = ")
		got := r.Fields()
		for step := range strings.SplitSeq(path, ".") {
			if index, err := strconv.Atoi(step); err == nil {
				got = got.Child(index)
			} else {
				got = got.Get(step)
			}
		}
		var value *yamlnode.Node
		if text != "absent" {
			value = yamlnode.Read(report.SourceRequest, "value: "+text).Objects[0].Get("value")
		}
		if differ(value, got) {
			t.Errorf("%s is %s, want %s", path, yamlnode.JSON(got), text)
		}
	}
}

func TestWhatRulesSee(t *testing.T) {
	for _, c := range ways {
		t.Run(c.name, func(t *testing.T) {
			r, in := read(t, c.request, c.cluster)
			s := Server{Cluster: in}
			r = s.RunPlugins(s.Receive(r))
			requireFields(t, r, c.mutations)
			requireFields(t, s.Finish(r), c.validations)
			if again := s.RunPlugins(s.TakePatched(r)); differ(again.Object, r.Object) {
				t.Errorf("a second round changes it to %s", yamlnode.JSON(again.Object))
			}
		})
	}
}

func TestASidecarGetsDefaultsAndTheToken(t *testing.T) {
	r, c := read(t, pod(""), "")
	s := Server{Cluster: c}
	r = s.RunPlugins(s.Receive(r))
	patched := r.Object.WithAt([]any{"spec", "containers", 1}, yamlnode.Object("name", "proxy", "image", "envoy:1"))
	requireFields(t, s.RunPlugins(s.TakePatched(r.WithObjects(patched, nil))), `
		object.spec.containers.1.imagePullPolicy = IfNotPresent
		object.spec.containers.1.volumeMounts.0.name = kube-api-access-x7k2p
		object.spec.volumes.1 = absent`)
}

func TestUnchangedPartsAreShared(t *testing.T) {
	r, c := read(t, pod("nodeSelector: {disk: ssd}"), "")
	s := Server{Cluster: c}
	received := s.Receive(r)
	if received.Object.Get("spec", "nodeSelector") != r.Object.Get("spec", "nodeSelector") || s.TakePatched(received).Object != received.Object {
		t.Error("a value that nothing changes was copied")
	}
}

func TestWhereADefaultMayExist(t *testing.T) {
	for _, c := range []struct {
		request, cluster string
		want             bool
	}{
		{pod(""), "", false},
		{manifest("storage.k8s.io/v1/CSIDriver", ""), "", true},
		{manifest("example.com/v1/Widget", ""), "", true},
		{manifest("example.com/v1/Widget", ""), widgets("{}"), false},
		{manifest("example.com/v1/Widget", ""), widgets(multiplying(30)), true},
	} {
		r, in := read(t, c.request, c.cluster)
		if got := (Server{Cluster: in}).Receive(r).Assumed&report.FactDefaults != 0; got != c.want {
			t.Errorf("%s in %.60q: got %t", c.request, c.cluster, got)
		}
	}
}

// multiplying is a schema whose defaults make 4^depth values.
func multiplying(depth int) string {
	if depth == 0 {
		return "{}"
	}
	return "{properties: {spec: {default: [{}, {}, {}, {}], items: " + multiplying(depth-1) + "}}}"
}

func TestProblems(t *testing.T) {
	const bounded = "{apiVersion: v1, kind: LimitRange, metadata: {name: l}, spec: {limits: [{type: Container, max: {cpu: 1}}]}}"
	for _, c := range []struct{ request, cluster, want string }{
		{pod("hostNetwork: 3, priorityClassName: system-node-critical"), "", ""},
		{pod("hostNetwrok: true"), "", codeUnknownField},
		{"{operation: UPDATE, object: " + pod("colour: red") + "}", "", codeUnknownField},
		{manifest("example.com/v1/Widget", "colour: red"), "", ""},
		{pod("priorityClassName: high"), "", codeUnknownClass},
		{pod("runtimeClassName: kata"), "", codeUnknownClass},
		{pod(""), bounded, codeNotEnforced},
		{manifest("v1/Secret", ""), bounded, ""},
		{"{namespaceLabels: {pod-security.kubernetes.io/enforce: restricted}, object: " + pod("") + "}", "", codeNotEnforced},
	} {
		r, in := read(t, c.request, c.cluster)
		var codes []string
		for _, problem := range Check([]*request.Request{r}, in) {
			codes = append(codes, problem.Code)
		}
		if !slices.Equal(codes, strings.Fields(c.want)) {
			t.Errorf("%s: got %v, want %q", c.request, codes, c.want)
		}
	}
}

func TestAMisspeltFieldIsMended(t *testing.T) {
	scenario := report.Scenario{Request: pod("hostNetwrok: true")}
	r, c := read(t, scenario.Request, "")
	fix := Check([]*request.Request{r}, c)[0].Fixes[0]
	if got := scenario.Apply(fix.Edits).Request; got != pod("hostNetwork: true") {
		t.Error(got)
	}
}
