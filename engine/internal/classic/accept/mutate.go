package accept

import (
	"strings"

	"whymatch/engine/internal/base/schema"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/variable"
	"whymatch/engine/report"
)

// mutate checks the body of a mutate rule. Kyverno: pkg/policy/mutate/validate.go.
func (c *checker) mutate(body *yamlnode.Node) {
	c.atMostOne(withoutEmpty(body, "foreach"), "`mutate`", "patchStrategicMerge", "patchesJson6902", "foreach")
	c.jsonPatch(body.Get("patchesJson6902"))
	c.loopOperators(body)
	if body.Get("foreach").Len() > 0 {
		c.mutateLoops(body.Get("foreach"))
		return
	}
	for _, target := range targetKinds(body) {
		c.resolveTarget(target.written, target.kind)
	}
}

// mutateLoops stops after the first loop that has a nested one, as Kyverno does.
func (c *checker) mutateLoops(loops *yamlnode.Node) {
	for _, loop := range loops.Items() {
		if loop.Get("foreach").Len() == 0 {
			c.exactlyOne(loop, "this loop", "patchStrategicMerge", "patchesJson6902")
			continue
		}
		for _, name := range []string{"context", "preconditions", "patchStrategicMerge", "patchesJson6902"} {
			if loop.Has(name) {
				c.refuse(schema.CodeConflict, loop.Get(name).HeadRange(), "a loop with a nested `foreach` cannot have `"+name+"`", "Move it into the inner loop.")
			}
		}
		c.mutateLoops(loop.Get("foreach"))
		return
	}
}

// targetsStayHome checks that a Policy mutates nothing outside its namespace.
func (c *checker) targetsStayHome(body *yamlnode.Node) {
	for _, target := range body.Get("targets").Items() {
		c.ownNamespace(target.Get("namespace"), "change resources")
	}
}

func (c *checker) ownNamespace(namespace *yamlnode.Node, action string) {
	if c.namespace != "" && namespace != nil && namespace.Str() != c.namespace {
		c.refuse(codeWrongScope, namespace.Range(), "a Policy can "+action+" only in its own namespace",
			"Write "+report.Code(c.namespace)+", or make this a ClusterPolicy.")
	}
}

// updatesExisting reports whether installing the policy runs the rule on its targets.
func (c *checker) updatesExisting(rule *yamlnode.Node) bool {
	return hasBody(rule, "mutate") && rule.Get("mutate", "mutateExistingOnPolicyUpdate").BoolOr(c.spec.Get("mutateExistingOnPolicyUpdate").BoolOr(false))
}

// jsonPatch checks the operations that a patch's text holds, with a word in place of each variable.
func (c *checker) jsonPatch(patch *yamlnode.Node) {
	if patch == nil {
		return
	}
	operations, mistake := readPatch(variable.Replace(patch.Str(), func(variable.Match) string { return "variable" }))
	for _, operation := range operations {
		if path := operation.Get("path").Str(); !strings.HasPrefix(path, "/") {
			mistake = "the path " + report.Code(path) + " does not start with `/`"
		} else if operation.Get("op").Str() == "test" && operation.Get("value") == nil {
			mistake = "`test` has no `value`"
		}
	}
	if mistake != "" {
		c.refuse(codeInvalidPatch, patch.HeadRange(), "Kyverno cannot read this patch: "+mistake, "Write a list of operations like `- {op: add, path: /spec/replicas, value: 2}`.")
	}
}

// patchPathVariables finds a variable only in a patch that is YAML with its variables left in.
func (c *checker) patchPathVariables(patch *yamlnode.Node) {
	if !variable.Has(patch.Str()) {
		return
	}
	operations, _ := readPatch(patch.Str())
	for _, operation := range operations {
		if path := operation.Get("path").Str(); variable.Has(path) {
			c.refuse(codeInvalidPatch, patch.HeadRange(), "the path "+report.Code(path)+" holds a variable, which Kyverno allows only in a patch under `foreach`", "Move it there.")
		}
	}
}

// readPatch returns the operations of a JSON Patch, or a clause that says why it is none.
func readPatch(text string) (operations []*yamlnode.Node, mistake string) {
	read := yamlnode.Read(report.SourcePolicy, text)
	switch {
	case read.Unreadable:
		return nil, "it is not YAML"
	case len(read.Objects) == 0 && !strings.HasPrefix(strings.TrimSpace(text), "{"):
		return nil, ""
	case len(read.Objects) == 0 || read.Objects[0].Kind() != yamlnode.List:
		return nil, "it is not a list"
	}
	for _, operation := range read.Objects[0].Items() {
		switch op := operation.Get("op").Str(); {
		case operation.Get("path").Kind() != yamlnode.String:
			return nil, "an operation has no `path`"
		case op == "add" || op == "replace":
			if operation.Get("value") == nil {
				return nil, "`" + op + "` has no `value`"
			}
		case op == "move" || op == "copy":
			if operation.Get("from").Kind() != yamlnode.String {
				return nil, "`" + op + "` has no `from`"
			}
		case op != "remove" && op != "test":
			return nil, "`op` cannot be " + report.Code(op)
		}
	}
	return read.Objects[0].Items(), ""
}
