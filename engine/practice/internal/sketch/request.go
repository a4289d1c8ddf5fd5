package sketch

import (
	"cmp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Request is one request in a line of YAML.
type Request struct {
	// Do is "OPERATION Kind[/subresource] [namespace/]name". The operation SCAN is a background scan.
	Do string
	// By is a user, or a ServiceAccount as namespace/name.
	By                  string
	Groups, Roles       []string
	ClusterRoles        []string  `yaml:"clusterRoles"`
	NamespaceLabels     yaml.Node `yaml:"namespaceLabels"`
	OldLabels           yaml.Node `yaml:"oldLabels"`
	Labels, Annotations yaml.Node
	// APIVersion is for a kind that is not built in.
	APIVersion string `yaml:"apiVersion"`
	// Replicas, Image, CPU and Type fill in the spec of the kinds that have them.
	Replicas, Image, CPU, Type string
	// InitImage adds an init container.
	InitImage string `yaml:"initImage"`
	// Pod is the spec of a Pod, or of a controller's Pods. Content is all that follows `metadata`.
	Pod, Content yaml.Node
	// OldPod and OldContent are those of an UPDATE's old object.
	OldPod     yaml.Node `yaml:"oldPod"`
	OldContent yaml.Node `yaml:"oldContent"`
	// About ends the title, in place of Pod and Content.
	About string
	// Want is the words for what the author means the request to get, such as "fail allowed".
	Want string
	// Has gives values by their JMESPath in the object that results, and Makes the same for each
	// object that is generated, by its title.
	Has, Makes yaml.Node
	// Must says Has and Makes in words, as a sentence.
	Must string
	// Says is part of the rule's message.
	Says string
	// Of names the rule or policy that Want is about, where there are several.
	Of string
}

const scan = "SCAN"

// target is Do, taken apart.
type target struct{ operation, kind, subresource, namespace, name string }

func (r *Request) target() target {
	words := strings.Fields(r.Do)
	t := target{operation: words[0], name: words[2]}
	t.kind, t.subresource, _ = strings.Cut(words[1], "/")
	if namespace, name, namespaced := strings.Cut(t.name, "/"); namespaced {
		t.namespace, t.name = namespace, name
	}
	return t
}

// Text is the request in the short form. It spells out what the engine would otherwise assume.
func (r *Request) Text() string {
	t := r.target()
	text := "background: true\n"
	if t.operation != scan {
		text = line("operation", t.operation) + "userInfo:\n" + indent(r.userInfo()) +
			line("roles", list(r.Roles)) + line("clusterRoles", list(r.ClusterRoles))
	}
	text += line("namespaceLabels", flow(&r.NamespaceLabels))
	if t.subresource != "" {
		text += line("resource", resourceOf(t.kind)) + line("subResource", t.subresource) +
			line("name", t.name) + line("namespace", t.namespace)
	}
	key := "object"
	if t.operation == "DELETE" {
		key = "oldObject"
	}
	text += key + ":\n" + indent(r.object(t))
	if old, differs := r.old(); differs {
		text += "oldObject:\n" + indent(old.object(t))
	}
	return text
}

func (r *Request) old() (old Request, differs bool) {
	old = *r
	for field, before := range map[*yaml.Node]yaml.Node{&old.Labels: r.OldLabels, &old.Pod: r.OldPod, &old.Content: r.OldContent} {
		if !before.IsZero() {
			*field = before
			differs = true
		}
	}
	return old, differs
}

func (r *Request) user() string { return cmp.Or(r.By, "alice") }

func (r *Request) userInfo() string {
	username := r.user()
	groups := r.Groups
	if namespace, name, serviceAccount := strings.Cut(username, "/"); serviceAccount {
		username = "system:serviceaccount:" + namespace + ":" + name
		groups = []string{"system:serviceaccounts", "system:serviceaccounts:" + namespace}
	}
	return line("username", username) + line("groups", list(slices.Concat(groups, []string{"system:authenticated"})))
}

func list(values []string) string {
	if len(values) == 0 {
		return ""
	}
	return "[" + strings.Join(values, ", ") + "]"
}
