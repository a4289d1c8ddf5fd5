package admission

import (
	"slices"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/internal/rule"
	"whymatch/engine/internal/rule/delivery"
	"whymatch/engine/report"
)

// Installation is what the policy text makes of a cluster.
type Installation struct {
	Documents []*rule.Document
	// Rules has one item for each result of a request.
	Rules []*rule.Rule

	hooks    []*delivery.Hook
	problems []report.Problem
}

// document is a document of the policy text, with the work that is kept for as long as its text is.
type document struct {
	rule.Document
	// dialect is nil if it is neither a policy nor an exception, or if no dialect speaks it.
	dialect        rule.Dialect
	reading, lints rule.Pinned
	// faults are the objections that hold whatever Kyverno's controllers may do.
	faults rule.Pinned
	// compiledWith is the key of the cluster's kinds.
	compiledWith *string
	lintedWith   *cluster.Cluster
	// authorizedWith is the cluster whose roles have added to the faults, or nil.
	authorizedWith *cluster.Cluster
}

// policyText is the policy text, read.
type policyText struct {
	text      *yamlnode.Text
	documents []*document
	// lacksDialect is set if a document needs the larger module.
	lacksDialect bool
	writtenRules int
	policyNames  []string
	exceptions   []*policy.Exception
}

// installer keeps its work for as long as the documents, the kinds and the settings stay the same.
type installer struct {
	dialects []rule.Dialect
	asCLI    bool
	last     *policyText
	known    map[*yamlnode.Node]*document
	kinds    *string

	installed     *Installation
	installedFrom installationKey
}

type installationKey struct {
	text     *policyText
	kinds    *string
	settings *cluster.Settings
	roles    *cluster.Cluster
}

func (in *installer) read(text *yamlnode.Text, asCLI bool) *policyText {
	if asCLI != in.asCLI { // the CLI reads other kinds, and compiles all in its own way
		*in = installer{dialects: in.dialects, asCLI: asCLI}
	}
	if in.last != nil && in.last.text == text {
		return in.last
	}
	in.last = &policyText{text: text}
	known := make(map[*yamlnode.Node]*document, len(text.Objects))
	for _, root := range text.Objects {
		known[root] = in.known[root]
		if known[root] == nil {
			known[root] = in.readDocument(root)
		}
		in.last.add(known[root])
	}
	// While the text is broken, the work on its last good state stays.
	if !text.Unreadable {
		in.known = known
	}
	return in.last
}

func (in *installer) readDocument(root *yamlnode.Node) *document {
	read := policy.Read
	if in.asCLI {
		read = policy.ReadInCLI
	}
	p, e, problems := read(root)
	d := &document{Document: rule.Document{Root: root, Policy: p, Exception: e}}
	d.reading = d.Pin(problems)
	for _, dialect := range in.dialects {
		if (p != nil || e != nil) && dialect.Speaks(&d.Document) {
			d.dialect = dialect
		}
	}
	return d
}

func (read *policyText) add(d *document) {
	read.documents = append(read.documents, d)
	switch {
	case d.Exception != nil:
		read.exceptions = append(read.exceptions, d.Exception)
	case d.Policy != nil:
		read.policyNames = append(read.policyNames, d.Policy.Name)
		read.writtenRules += max(len(d.Policy.Rules), 1)
	default:
		return
	}
	read.lacksDialect = read.lacksDialect || d.dialect == nil
}

// install takes the permissions of Kyverno's controllers from roles. With nil, they may do anything.
func (in *installer) install(read *policyText, c, roles *cluster.Cluster) *Installation {
	if kinds := c.Discovery.Key(); in.kinds == nil || *in.kinds != kinds {
		in.kinds = &kinds
	}
	key := installationKey{read, in.kinds, c.Settings, roles}
	if key == in.installedFrom {
		return in.installed
	}
	all := &Installation{}
	for _, d := range read.documents {
		d.compile(c, in.kinds)
		d.authorize(c, roles)
		all.Documents = append(all.Documents, &d.Document)
		all.problems = append(all.problems, d.Placed(d.reading)...)
		all.problems = append(all.problems, d.Placed(d.Objections)...)
	}
	rulesOf := map[*rule.Document][]*rule.Rule{}
	for _, dialect := range in.dialects {
		part := dialect.Install(all.Documents, c.Settings)
		all.hooks = append(all.hooks, part.Hooks...)
		all.problems = append(all.problems, part.Problems...)
		for _, r := range part.Rules {
			rulesOf[r.Document] = append(rulesOf[r.Document], r)
		}
	}
	for _, d := range all.Documents {
		all.number(rulesOf[d])
	}
	all.problems = append(all.problems, duplicateNames(all.Documents)...)
	in.installed = all
	in.installedFrom = key
	return all
}

// compile asks whether the cluster would install the document, unless it has been asked with these kinds.
func (d *document) compile(c *cluster.Cluster, kinds *string) {
	if d.dialect == nil || d.compiledWith == kinds {
		return
	}
	problems := d.dialect.Compile(&d.Document, c)
	d.faults = d.Pin(problems)
	d.object(problems)
	d.compiledWith = kinds
	d.lintedWith = nil
	d.authorizedWith = nil
}

// authorize adds what the controllers' roles have against a policy that some cluster could take.
func (d *document) authorize(c, roles *cluster.Cluster) {
	authorizer, asks := d.dialect.(rule.Authorizer)
	if !asks || d.Policy == nil || d.authorizedWith == roles {
		return
	}
	problems := d.Placed(d.faults)
	isFault := func(p report.Problem) bool { return p.Severity == report.SeverityError && !p.RestsOnCluster }
	if roles != nil && !slices.ContainsFunc(problems, isFault) {
		problems = slices.Concat(problems, authorizer.Authorize(d.Policy, c))
	}
	d.object(problems)
	d.authorizedWith = roles
}

func (d *document) object(problems []report.Problem) {
	d.Objections = d.Pin(problems)
	d.Refused = report.HasError(problems)
}

// number gives the rules of one policy their places in a report.
func (in *Installation) number(rules []*rule.Rule) {
	indexes := make(map[*policy.Rule]int, len(rules))
	for _, r := range rules {
		r.Index = len(in.Rules)
		indexes[r.Definition] = r.Index
		r.Info = report.RuleInfo{
			PolicyKind: r.Policy.Kind, Policy: r.Policy.Key(), Rule: r.Definition.Name,
			Origin: indexes[r.Written()], Type: string(r.Definition.Type()), At: nameRange(r),
		}
		in.Rules = append(in.Rules, r)
	}
}

func nameRange(r *rule.Rule) report.Range {
	name := r.Definition.NameNode
	if name.Kind() == yamlnode.String {
		return name.Range().Or(r.Root.HeadRange())
	}
	return name.HeadRange().Or(r.Root.HeadRange())
}

func duplicateNames(all []*rule.Document) (problems []report.Problem) {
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
