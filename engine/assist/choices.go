package assist

import (
	"slices"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/request"
	"whymatch/engine/report"
)

// mostNamed is how many of the names in the policy a menu shows.
const mostNamed = 8

// Choice is a value that is worth trying. Value and Group are those of its Change.
type Choice struct {
	Value   string `json:"value"`
	Group   string `json:"group,omitempty"`
	Label   string `json:"label"`
	Help    string `json:"help,omitempty"`
	Current bool   `json:"current,omitempty"`
}

// Menu is what a control offers.
type Menu struct {
	Choices []Choice `json:"choices"`
	// Other is a prompt for any other value, if the field takes one.
	Other string `json:"other,omitempty"`
}

// Choices returns the menu of a control.
func Choices(s report.Scenario, c Control) (Menu, error) {
	if c.Field == FieldTemplate {
		var menu Menu
		for _, template := range templates().Fields() {
			menu.add(choice(template.Name, template.Value.Get("help").Str()))
		}
		return menu, nil
	}
	r := c.request(s)
	switch {
	case r == nil:
		return Menu{}, errNoRequest
	case c.Field == FieldRequester:
		return requesters(s, r), nil
	case c.Field == FieldNamespace:
		return namespaces(s, r), nil
	}
	return operations(r), nil
}

func choice(value, help string) Choice { return Choice{Value: value, Label: value, Help: help} }

// add keeps the first of the choices that make one change.
func (m *Menu) add(choices ...Choice) {
	for _, c := range choices {
		if !slices.ContainsFunc(m.Choices, func(old Choice) bool { return old.Value == c.Value && old.Group == c.Group }) {
			m.Choices = append(m.Choices, c)
		}
	}
}

func (m Menu) withCurrent(value string) Menu {
	m.add(choice(value, ""))
	for i, c := range m.Choices {
		m.Choices[i].Current = c.Value == value && c.Group == ""
	}
	return m
}

func operations(r *request.Request) Menu {
	var menu Menu
	for _, operation := range r.Resource.Operations {
		menu.add(choice(operation, fieldValues().Get("operation", operation).Str()))
	}
	if r.Resource.SubResource == "" && !r.LacksObject {
		menu.add(choice(scan, templates().Get("A background scan", "help").Str()))
	}
	if r.Background {
		return menu.withCurrent(scan)
	}
	return menu.withCurrent(r.Operation.Str())
}

func requesters(s report.Scenario, r *request.Request) Menu {
	menu := Menu{Other: "Another username"}
	eachNamed(s, "subjects", &menu, func(subject *yamlnode.Node) Choice {
		name := kube.Instance(subject.Get("name").Str(), "x")
		switch subject.Get("kind").Str() {
		case "Group":
			return Choice{Value: request.DefaultUser, Group: name, Label: "A member of " + name, Help: "A group that the policy names."}
		case "ServiceAccount":
			return serviceAccount(kube.Instance(subject.Get("namespace").Str(), "x"), name, "A ServiceAccount that the policy names.")
		}
		return choice(name, "A user that the policy names.")
	})
	menu.add(
		choice(request.DefaultUser, "An ordinary user."),
		serviceAccount("ci", "deployer", "An ordinary ServiceAccount."),
		serviceAccount("kube-system", "replicaset-controller", "The ServiceAccount that creates a Deployment's Pods."),
	)
	return menu.withCurrent(r.Username.Str())
}

func serviceAccount(namespace, name, help string) Choice {
	return Choice{Value: kube.ServiceAccountUser(namespace, name), Label: namespace + "/" + name, Help: help}
}

func namespaces(s report.Scenario, r *request.Request) Menu {
	menu := Menu{Other: "Another namespace"}
	eachNamed(s, "namespaces", &menu, func(pattern *yamlnode.Node) Choice {
		return choice(kube.Instance(pattern.Str(), "x"), "The policy names "+report.Code(pattern.Str())+".")
	})
	for _, object := range yamlnode.Read(report.SourceCluster, s.Cluster).Objects {
		if name := object.Get("metadata", "name").Str(); object.Get("kind").Str() == "Namespace" && name != "" && len(menu.Choices) < 2*mostNamed {
			menu.add(choice(name, "It is in the Cluster drawer."))
		}
	}
	menu.add(choice("default", ""), choice("kube-system", "By default, its requests are never sent to Kyverno."), choice("new-team", "One that is created tomorrow."))
	return menu.withCurrent(r.Namespace.Str())
}

// eachNamed adds a choice for each item of the policy's lists of one name.
func eachNamed(s report.Scenario, list string, menu *Menu, choose func(*yamlnode.Node) Choice) {
	for _, object := range yamlnode.Read(report.SourcePolicy, leading(s.Policy, 100_000)).Objects {
		object.Walk(func(n *yamlnode.Node) {
			for _, item := range n.Get(list).Items() {
				if c := choose(item); c.Value != "" && len(menu.Choices) < mostNamed {
					menu.add(c)
				}
			}
		})
	}
}
