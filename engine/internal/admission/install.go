package admission

import (
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/exception"
	"whymatch/engine/internal/extension"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/internal/rule/delivery"
	"whymatch/engine/report"
)

// Installation is what the policy text makes of a cluster.
type Installation struct {
	Documents []*Document
	// Entries has one item for each result of a request.
	Entries []*Entry

	problems   []report.Problem
	settings   *cluster.Settings
	webhooks   *delivery.Webhooks
	exceptions exception.Index
	cel        extension.Installation
}

// Entry is a written rule, a generated rule, or a policy of a CEL kind.
type Entry struct {
	*Document
	// Rule is nil for a CEL kind.
	Rule  *policy.Rule
	Index int
	Info  report.RuleInfo
}

// installer keeps its work for as long as the documents, the kinds and the settings stay the same.
type installer struct {
	cel   extension.CEL
	last  documents
	known map[*yamlnode.Node]*Document
	kinds *string

	installed     *Installation
	installedText *yamlnode.Text
}

type documents struct {
	text         *yamlnode.Text
	all          []*Document
	usesCEL      bool
	writtenRules int
	policyNames  []string
	exceptions   []*policy.Exception
}

func (in *installer) read(text *yamlnode.Text) documents {
	if in.last.text == text {
		return in.last
	}
	read, known := documents{text: text}, make(map[*yamlnode.Node]*Document, len(text.Objects))
	for _, root := range text.Objects {
		d := in.known[root]
		if d == nil {
			d = readDocument(root)
		}
		known[root], read.all, read.usesCEL = d, append(read.all, d), read.usesCEL || d.usesCEL()
		read.count(d)
	}
	// While the text is broken, the work on its last good state stays.
	if in.last = read; !text.Unreadable {
		in.known = known
	}
	return read
}

func (read *documents) count(d *Document) {
	switch {
	case d.Exception != nil:
		read.exceptions = append(read.exceptions, d.Exception)
	case d.Policy != nil:
		read.policyNames = append(read.policyNames, d.Policy.Name)
		read.writtenRules += len(d.Policy.Rules)
		if d.Policy.IsCEL() {
			read.writtenRules++
		}
	}
}

func (in *installer) install(documents documents, c *cluster.Cluster) *Installation {
	if kinds := c.Discovery.Key(); in.kinds == nil || *in.kinds != kinds {
		in.kinds, in.installed = &kinds, nil
	}
	if in.installed != nil && in.installedText == documents.text && in.installed.settings == c.Settings {
		return in.installed
	}
	installation := &Installation{Documents: documents.all, settings: c.Settings, exceptions: exception.Index{}}
	var demands []*delivery.Demand
	for _, d := range documents.all {
		d.admit(c, in.kinds, in.cel)
		installation.add(d)
		if d.demand != nil && !d.Refused {
			demands = append(demands, d.demand)
		}
	}
	installation.webhooks = delivery.Install(demands, c.Settings)
	if in.cel != nil {
		installation.addCEL(in.cel)
	}
	installation.problems = append(installation.problems, acrossDocuments(documents.all)...)
	in.installed, in.installedText = installation, documents.text
	return installation
}

func (in *Installation) add(d *Document) {
	in.problems = append(append(in.problems, d.placed(d.reading)...), d.placed(d.admitted)...)
	switch {
	case d.Exception != nil && !d.Exception.IsCEL:
		in.exceptions.Add(exception.Installed{Exception: d.Exception, Refused: d.Refused})
	case d.CEL != nil:
		in.addEntry(d, nil, d.CEL.Type(), d.Policy.Node.Nearest("metadata", "name"))
	case d.Policy != nil:
		rules, indexes := d.Autogen.Rules, map[*policy.Rule]int{}
		if d.Refused {
			rules = d.Policy.Rules
		}
		for _, rule := range rules {
			e := in.addEntry(d, rule, rule.Type(), rule.Node.Nearest("name"))
			if indexes[rule] = e.Index; rule.Origin != nil {
				e.Info.Origin = indexes[rule.Origin]
			}
		}
	}
}

func (in *Installation) addCEL(cel extension.CEL) {
	documents := make([]extension.Document, len(in.Documents))
	for i, d := range in.Documents {
		documents[i] = d.Document
	}
	var problems []report.Problem
	in.cel, problems = cel.Install(documents, in.settings)
	in.problems = append(in.problems, problems...)
}

func (in *Installation) addEntry(d *Document, rule *policy.Rule, ruleType policy.RuleType, name *yamlnode.Node) *Entry {
	e := &Entry{Document: d, Rule: rule, Index: len(in.Entries)}
	e.Info = report.RuleInfo{PolicyKind: d.Policy.Kind, Policy: d.Policy.Key(), Origin: e.Index, Type: string(ruleType), At: name.HeadRange()}
	if rule != nil {
		e.Info.Rule = rule.Name
	}
	if name.Kind() == yamlnode.String {
		e.Info.At = name.Range()
	}
	e.Info.At = e.Info.At.Or(d.root.HeadRange())
	in.Entries = append(in.Entries, e)
	return e
}

func acrossDocuments(all []*Document) (problems []report.Problem) {
	seen := map[[2]string]bool{}
	for _, d := range all {
		if p := d.Policy; p != nil && !p.IsFragment && p.Name != "" {
			key := [2]string{p.Kind, p.Key()}
			if seen[key] {
				problems = append(problems, report.Warning("duplicate-policy", p.Node.Get("metadata", "name").Range(),
					"There is already a "+p.Kind+" named "+report.Code(p.Key())+". Each is judged here, but in a cluster the later one replaces the earlier."))
			}
			seen[key] = true
		}
	}
	return problems
}

// Describe shows the webhooks and the settings in use.
func (s *Scene) Describe() report.Installation {
	var hooks []*delivery.Hook
	if s.webhooks != nil {
		hooks = s.webhooks.Hooks()
	}
	if s.cel != nil {
		hooks = append(hooks, s.cel.Hooks()...)
	}
	return report.Installation{Webhooks: delivery.Describe(hooks), Settings: s.Cluster.Settings.Describe()}
}
