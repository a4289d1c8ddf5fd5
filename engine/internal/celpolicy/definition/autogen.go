package definition

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"whymatch/engine/internal/base/lazy"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/celpolicy/expression"
	"whymatch/engine/internal/rule/selector"
)

// Rule is the one rule that a policy amounts to, or one that autogen generates for some Pod controllers.
type Rule struct {
	// Resources is its resourceRules. Those of a generated rule have the places of the entry for Pods.
	Resources *yamlnode.Node
	// Controllers is empty for the policy as written.
	Controllers []Controller
	// Template is the path to the Pod template that autogen puts into expressions, with a final dot.
	Template string
	// Extracts is set for custom controllers. Their expressions stay as they are, and run on a Pod
	// made from each template that is found in the object.
	Extracts bool
	// Conditions returns matchConditions as Kyverno compiles them, and ServerConditions as the API
	// server does.
	Conditions, ServerConditions func() []Condition
	// Body returns what follows the conditions in one of the two validating kinds.
	Body func() *Body
}

// Controller is a kind of object that creates Pods. A custom one has no Kind here.
type Controller struct{ Group, Version, Resource, Kind string }

const (
	podTemplate = "spec.template."
	jobTemplate = "spec.jobTemplate.spec.template."
)

// BuiltInControllers are what autogen covers unless it is told otherwise.
var BuiltInControllers = []Controller{
	{"apps", "v1", "daemonsets", "DaemonSet"}, {"apps", "v1", "deployments", "Deployment"},
	{"apps", "v1", "replicasets", "ReplicaSet"}, {"apps", "v1", "statefulsets", "StatefulSet"},
	{"batch", "v1", "jobs", "Job"}, {"batch", "v1", "cronjobs", "CronJob"},
}

// ForPods reports whether a resource rule names Pods and nothing else.
func ForPods(rule *yamlnode.Node) bool {
	only := func(field, value string) bool { return slices.Equal(rule.Get(field).Strings(), []string{value}) }
	return only("apiGroups", "") && only("apiVersions", "v1") && only("resources", "pods")
}

// AutogenObstacle returns the part of matchConstraints that turns autogen off, with a phrase for
// it. The phrase is empty if there is none. Kyverno: CanAutoGen in pkg/cel/autogen/support.go.
func (p *Policy) AutogenObstacle() (*yamlnode.Node, string) {
	rules, labels := p.Constraints.Get("resourceRules"), p.Constraints.Get("objectSelector")
	switch {
	case rules.Len() != 1 || rules.Kind() != yamlnode.List:
		return rules, "more than one entry in `resourceRules`"
	case !ForPods(rules.Items()[0]):
		return rules.Items()[0], "a rule that names more than `v1` `pods` of the core group"
	case rules.Items()[0].Get("resourceNames").Len() > 0:
		return rules.Items()[0].Get("resourceNames"), "`resourceNames`"
	case selector.HasTerms(labels):
		return labels, "an `objectSelector`"
	case p.Constraints.Get("excludeResourceRules").Len() > 0:
		return p.Constraints.Get("excludeResourceRules"), "`excludeResourceRules`"
	}
	return nil, ""
}

// ListedControllers returns autogen.podControllers.controllers.
func (p *Policy) ListedControllers() *yamlnode.Node {
	return p.Spec.Get("autogen", "podControllers", "controllers")
}

// ControllerNamed reads an entry of that list: a built-in plural, RESOURCE.VERSION.GROUP, or another
// plural, which Kyverno looks up in whichever group serves it.
func ControllerNamed(name string) (Controller, bool) {
	if i := slices.IndexFunc(BuiltInControllers, func(c Controller) bool { return c.Resource == name }); i >= 0 {
		return BuiltInControllers[i], true
	}
	if parts := strings.SplitN(name, ".", 3); len(parts) == 3 && !slices.Contains(parts, "") {
		return Controller{Resource: parts[0], Version: parts[1], Group: parts[2]}, true
	}
	return Controller{Group: "*", Version: "*", Resource: name}, name != "" && !strings.ContainsAny(name, "*/")
}

func (p *Policy) controllers() (controllers []Controller) {
	if _, obstacle := p.AutogenObstacle(); obstacle != "" || p.Host == expression.Generating {
		return nil
	}
	if p.ListedControllers().IsNull() {
		return BuiltInControllers
	}
	for _, name := range p.ListedControllers().Strings() {
		if controller, ok := ControllerNamed(name); ok {
			controllers = append(controllers, controller)
		}
	}
	return controllers
}

func (c Controller) template() string {
	switch c.Kind {
	case "":
		return ""
	case "CronJob":
		return jobTemplate
	}
	return podTemplate
}

func (p *Policy) withGenerated() []*Rule {
	entries := p.Constraints.Get("resourceRules")
	rules := []*Rule{p.newRule(entries, nil, "")}
	for _, template := range []string{podTemplate, jobTemplate, ""} {
		controllers := slices.DeleteFunc(slices.Clone(p.controllers()), func(c Controller) bool { return c.template() != template })
		if len(controllers) > 0 {
			rules = append(rules, p.newRule(entries.Derive(rulesFor(controllers, entries.Items()[0])), controllers, template))
		}
	}
	return rules
}

// rulesFor keeps only the operations of the rule for Pods: its scope is dropped.
func rulesFor(controllers []Controller, forPods *yamlnode.Node) (rules []*yamlnode.Node) {
	for _, c := range controllers {
		rules = append(rules, forPods.Without("scope").
			With("apiGroups", forPods.Get("apiGroups").Derive([]string{c.Group})).
			With("apiVersions", forPods.Get("apiVersions").Derive([]string{c.Version})).
			With("resources", forPods.Get("resources").Derive([]string{c.Resource})))
	}
	return rules
}

func (p *Policy) newRule(entries *yamlnode.Node, controllers []Controller, template string) *Rule {
	source := func(n *yamlnode.Node) expression.Source { return p.Rewrite(expression.Written(n), template) }
	compiled := func(scope *expression.Scope) func() []Condition {
		return sync.OnceValue(func() []Condition { return rewrittenConditions(p.Spec.Get("matchConditions"), scope, source) })
	}
	inKyverno := &expression.Scope{Dialect: p.dialect()}
	if p.SeesVariables() {
		inKyverno = p.Scope // autogen does not rewrite them
	}
	return &Rule{
		Resources: entries, Controllers: controllers, Template: template, Extracts: controllers != nil && template == "",
		Conditions: compiled(inKyverno), ServerConditions: compiled(&expression.Scope{}),
		Body: sync.OnceValue(func() *Body { return p.body(source) }),
	}
}

// Autogen works on the text and knows no CEL, so it misses object['spec'] and object.?spec.
// Kyverno: Apply in pkg/cel/autogen/replacement.go, and convertPodToTemplateExpression for mutations.
var (
	podFields     = lazy.Regexp(`(?:object|oldObject)\.(spec|metadata)(\.namespace\b)?`)
	mutatedFields = lazy.Regexp(`\b(?:object|oldObject|Object)\.(spec|metadata\.labels|metadata\.annotations)()`)
)

// Rewrite makes an expression read the Pod template at a path. An empty path leaves it as it is.
func (p *Policy) Rewrite(source expression.Source, template string) expression.Source {
	if template == "" {
		return source
	}
	fields := podFields
	if p.Host == expression.Mutating {
		fields = mutatedFields
	}
	return intoTemplate(source, fields(), template)
}

// intoTemplate inserts a path before the first group of each match, unless the second group has matched.
func intoTemplate(source expression.Source, fields *regexp.Regexp, template string) expression.Source {
	var offsets []int
	for _, found := range fields.FindAllStringSubmatchIndex(source.Text, -1) {
		if isNamespace := found[5] > found[4]; !isNamespace {
			offsets = append(offsets, found[2])
		}
	}
	return source.Insert(template, offsets)
}

// PodSpecPath returns where a Pod or a built-in controller has its Pod's spec.
func PodSpecPath(group, version, resource string) (path string, known bool) {
	c, _ := ControllerNamed(resource)
	if resource == "pods" {
		return "spec", group == "" && version == "v1"
	}
	return c.template() + "spec", c.Kind != "" && c.Group == group && c.Version == version
}
