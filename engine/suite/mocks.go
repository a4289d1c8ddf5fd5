package suite

import (
	"net/url"
	"slices"
	"strings"

	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/jmespath"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/report"
)

// addMocks checks the mocked calls and global context entries, and adds them as a Test of their own.
// Kyverno: cmd/cli/kubectl-kyverno/apis/v1alpha1/test.go.
func (t *test) addMocks(to *assembly) {
	calls, entries := t.node.Get("apiCallResponses"), t.node.Get("globalContextEntries")
	t.checkEach(calls, callFault, func(call *yamlnode.Node) string {
		method, address := cluster.MockedCall(call)
		return method + " " + address
	})
	t.checkEach(entries, entryFault, func(entry *yamlnode.Node) string { return strings.TrimSpace(entry.Get("name").Str()) })
	if t.hasFailed() {
		return
	}
	if calls.Len() > 0 {
		to.addField(t.file, "apiCallResponses", calls)
	}
	if entries.Len() > 0 {
		to.addField(t.file, "globalContextEntries", entries.MapItems(t.resolveEntry))
	}
}

func (t *test) checkEach(list *yamlnode.Node, faultOf, keyOf func(*yamlnode.Node) string) {
	var keys []string
	for _, item := range list.Items() {
		if fault := faultOf(item); fault != "" {
			t.fail(codeInvalid, t.placeOf(item), fault)
		} else if slices.Contains(keys, keyOf(item)) {
			t.fail(codeInvalid, t.placeOf(item), "The list already has "+report.Code(strings.TrimSpace(keyOf(item)))+".")
		}
		keys = append(keys, keyOf(item))
	}
}

func callFault(call *yamlnode.Node) string {
	address, path := strings.TrimSpace(call.Get("url").Str()), strings.TrimSpace(call.Get("urlPath").Str())
	parsed, err := url.Parse(address)
	method, _ := cluster.MockedCall(call)
	status, _ := call.Get("response", "statusCode").Value().(int64)
	switch {
	case (address == "") == (path == ""):
		return "A mocked call needs a `url` or a `urlPath`, and not both."
	case address != "" && (err != nil || parsed.Scheme != "http" && parsed.Scheme != "https" || parsed.Hostname() == ""):
		return "The `url` must start with `http://` or `https://` and a host."
	case path != "" && path[0] != '/':
		return "The `urlPath` must start with `/`."
	case !slices.Contains([]string{"", "GET", "POST"}, method):
		return "The `method` must be GET or POST."
	case call.Get("response", "body").Kind() != yamlnode.Map:
		return "A mocked call needs a map as its `response.body`."
	case status != 0 && (status < 100 || status > 599):
		return "The `statusCode` must be from 100 to 599."
	}
	return ""
}

func entryFault(entry *yamlnode.Node) string {
	isBlank := func(n *yamlnode.Node) bool { return strings.TrimSpace(n.Str()) == "" }
	isIncomplete := func(projection *yamlnode.Node) bool {
		return isBlank(projection.Get("name")) || isBlank(projection.Get("path"))
	}
	isOutside := func(file string) bool {
		resolved := beside("", strings.TrimSpace(file))
		return resolved == "." || absolutePath.MatchString(resolved) || strings.HasPrefix(resolved+"/", "../")
	}
	sources := slices.DeleteFunc([]string{"data", "resources", "resourceFiles"}, func(name string) bool { return !entry.Has(name) })
	switch {
	case isBlank(entry.Get("name")):
		return "A global context entry needs a `name`."
	case len(sources) != 1:
		return "A global context entry needs exactly one of `data`, `resources` and `resourceFiles`."
	case slices.ContainsFunc(entry.Get("projections").Items(), isIncomplete):
		return "A projection needs a `name` and a `path`."
	case slices.ContainsFunc(entry.Get("resourceFiles").Strings(), isOutside):
		return "The `resourceFiles` must be in the test's folder."
	}
	return ""
}

// resolveEntry works out an entry's value, and gives that as its `data`.
// Kyverno: cmd/cli/kubectl-kyverno/store/gctx_resolve.go.
func (t *test) resolveEntry(entry *yamlnode.Node) *yamlnode.Node {
	value := entry.Get("data")
	if value.IsNull() {
		objects := slices.Clone(entry.Get("resources").Items())
		for _, named := range entry.Get("resourceFiles").Items() {
			objects = append(objects, collect.Map(t.read(named), func(d document) *yamlnode.Node { return d.node })...)
		}
		value = yamlnode.From(objects)
	}
	if path := entry.Get("fieldPath"); path.Str() != "" {
		value = t.search(path, value)
	}
	if projections := entry.Get("projections").Items(); len(projections) > 0 {
		whole := value
		value = yamlnode.Object()
		for _, projection := range projections {
			value = value.With(projection.Get("name").Str(), t.search(projection.Get("path"), whole))
		}
	}
	return yamlnode.Object("name", entry.Get("name"), "data", value)
}

func (t *test) search(path, in *yamlnode.Node) *yamlnode.Node {
	var found any
	expression, err := jmespath.Parse(path.Str())
	if err == nil {
		found, err = jmespath.New(jmespath.Host{}).Search(expression, yamlnode.Floats(in).Value(), jmespath.NewBudget())
	}
	if err != nil {
		t.fail(codeInvalid, t.placeOf(path), report.Code(path.Str())+" fails on the entry's data: "+err.Error()+".")
	}
	return yamlnode.From(yamlnode.WholeNumbers(found))
}
