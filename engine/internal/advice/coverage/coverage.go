// Package coverage maps where a rule holds: namespaces against requesters, for each operation on
// each related resource. Every cell is a real evaluation.
package coverage

import (
	"fmt"
	"slices"

	"whymatch/engine/internal/admission"
	"whymatch/engine/internal/advice/flip"
	"whymatch/engine/internal/advice/sample"
	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/request"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// Mapper draws the map of one rule, or of two to compare.
type Mapper struct {
	loader   *admission.Loader
	scenario report.Scenario
	options  rule.Options
	rules    []*rule.Rule
	// own is the user's request, if there is one. Cells start from it where they can.
	own *sample.Request

	// NeedsX509 is set if an answer so far is wrong for lack of that extension.
	NeedsX509 bool

	subjects   []subject
	namespaces []namespace
	requesters []requester
}

// subject is one resource on the map, with an object that the rule would select if it can.
type subject struct {
	sample.Request
	// isNamed is false for a resource that is only related to one that a rule names.
	isNamed bool
	// aside tells a second object of one resource from the first.
	aside string
}

const mostNamed, mostSubjects = 4, 9

// New plans a map for some of a loaded scenario's rules. It must be the loader's last.
func New(loader *admission.Loader, s *admission.Loaded, rules []*rule.Rule, own *request.Request, options rule.Options) *Mapper {
	m := &Mapper{loader: loader, scenario: s.Scenario, options: options}
	var named []*kube.Resource
	var namedBy []*rule.Rule
	for _, e := range rules {
		e = s.Rules[e.Info.Origin]
		m.rules = append(m.rules, e)
		for _, resource := range sample.Targets(e.Policy, e.Definition, s.Cluster.Discovery) {
			if len(named) < mostNamed && !slices.ContainsFunc(named, sameAs(resource)) {
				named = append(named, resource)
				namedBy = append(namedBy, e)
			}
		}
	}
	if own != nil {
		m.own = new(sample.Like(own))
	}
	for i, resource := range named {
		m.subjects = append(m.subjects, subject{Request: m.witness(namedBy[i], resource), isNamed: true})
		if len(m.rules) > 1 {
			m.addRivals(namedBy[i], resource)
		}
	}
	m.addRelated(s.Cluster.Discovery)
	m.namespaces = m.planNamespaces(s.Cluster)
	m.requesters = m.planRequesters(s.Cluster.Settings)
	return m
}

func sameAs(resource *kube.Resource) func(*kube.Resource) bool {
	return func(other *kube.Resource) bool { return other.GVK == resource.GVK && other.Path() == resource.Path() }
}

// load makes one request the scenario's only one.
func (m *Mapper) load(r sample.Request) *admission.Loaded {
	return m.loader.Load(m.scenario.WithText(report.SourceRequest, r.YAML()))
}

// refind finds a written rule in a later loading of the same policy text, or returns nil.
func refind(s *admission.Loaded, written *rule.Rule) *rule.Rule {
	i := slices.IndexFunc(s.Rules, func(r *rule.Rule) bool {
		return r.Definition.Node == written.Definition.Node && r.Document == written.Document
	})
	if i < 0 {
		return nil
	}
	return s.Rules[i]
}

// witness writes a request for a resource that the rule applies to, or comes as near as it can.
func (m *Mapper) witness(written *rule.Rule, resource *kube.Resource) sample.Request {
	start := sample.New(resource)
	if m.own != nil {
		start = m.own.For(resource)
	}
	s := m.load(start)
	found := refind(s, written)
	if found == nil || len(s.Requests) == 0 {
		return start
	}
	text, _ := flip.Reach(m.loader, s, found.Index, m.options)
	reached := m.loader.Load(m.scenario.WithText(report.SourceRequest, text)).Requests
	if len(reached) == 0 || !sameAs(resource)(reached[0].Resource) {
		return start
	}
	return sample.Like(reached[0]).For(resource)
}

// addRivals tries more objects of the last subject's resource, since one that both rules apply to
// cannot show a difference in their conditions.
func (m *Mapper) addRivals(witnessed *rule.Rule, resource *kube.Resource) {
	add := func(r sample.Request, aside string) {
		if !slices.ContainsFunc(m.subjects, func(s subject) bool { return sameAs(resource)(s.Resource) && sameObject(s.Request, r) }) {
			m.subjects = append(m.subjects, subject{Request: r, isNamed: true, aside: aside})
		}
	}
	if m.own != nil && sameAs(resource)(m.own.Resource) {
		add(*m.own, "your object")
	}
	for _, other := range m.rules {
		if other != witnessed {
			add(m.witness(other, resource), "another object")
		}
	}
}

func sameObject(a, b sample.Request) bool {
	b.Operation = a.Operation
	b.Namespace = a.Namespace
	b.NamespaceLabels = a.NamespaceLabels
	b.Requester = a.Requester
	return a.YAML() == b.YAML()
}

// Witness returns a request that the first rule applies to, or one that comes near.
func (m *Mapper) Witness() *yamlnode.Node {
	if len(m.subjects) == 0 {
		return sample.New(kube.NewDiscovery().ByKind(kube.Pod)).Node()
	}
	return m.subjects[0].Node()
}

// These go around a rule on their parent, or change what it guards.
var tellingSubResources = []string{"scale", kube.EphemeralContainers, "exec", "eviction"}

var podControllers = []kube.GVK{{Group: "apps", Version: "v1", Kind: "Deployment"}, {Group: "batch", Version: "v1", Kind: "CronJob"}}

func (m *Mapper) addRelated(discovery *kube.Discovery) {
	add := func(from subject, resource *kube.Resource) {
		known := slices.ContainsFunc(m.subjects, func(s subject) bool { return resource == nil || sameAs(resource)(s.Resource) })
		if !known && len(m.subjects) < mostSubjects {
			m.subjects = append(m.subjects, subject{Request: from.For(resource)})
		}
	}
	for _, named := range m.subjects {
		r := named.Resource
		if r.SubResource != "" {
			add(named, discovery.ByKind(r.GVK))
			continue
		}
		if r.GVK == kube.Pod {
			for _, controller := range podControllers {
				add(named, discovery.ByKind(controller))
			}
		} else if kube.PodControllers[r.Kind] != "" {
			add(named, discovery.ByKind(kube.Pod))
		}
		for _, name := range tellingSubResources {
			add(named, discovery.ByPath(r.Group, r.Version, r.Name+"/"+name))
		}
	}
}

// visit goes through the map in the order of its cells' IDs, a panel at a time.
func (m *Mapper) visit(panel func(*subject, string, [][]sample.Request)) {
	for i := range m.subjects {
		s := &m.subjects[i]
		namespaces := m.namespaces
		if isClusterScoped(s.Resource) {
			namespaces = namespaces[:1]
		}
		for _, operation := range s.Resource.Operations {
			rows := make([][]sample.Request, len(namespaces))
			for i, namespace := range namespaces {
				for _, who := range m.requesters {
					r := s.Request
					r.Operation = operation
					r.Namespace = namespace.Label
					r.NamespaceLabels = namespace.labels
					r.Requester = who.Requester
					rows[i] = append(rows[i], r)
				}
			}
			panel(s, operation, rows)
		}
	}
}

func isClusterScoped(r *kube.Resource) bool { return !r.Namespaced && r.GVK != kube.Namespace }

// Request returns the request of one cell, or nil.
func (m *Mapper) Request(id int) (found *yamlnode.Node) {
	next := 0
	m.visit(func(_ *subject, _ string, rows [][]sample.Request) {
		for _, r := range slices.Concat(rows...) {
			if next == id {
				found = r.Node()
			}
			next++
		}
	})
	return found
}

// Draw evaluates every cell.
func (m *Mapper) Draw() report.Coverage {
	run, ofBindings := asRun(m.rules[0], m.options)
	drawn := report.Coverage{Sentence: sentence(run) + ofBindings, Panels: []report.Panel{}}
	drawn.Namespaces = collect.Map(m.namespaces, func(n namespace) report.Axis { return n.Axis })
	drawn.Requesters = collect.Map(m.requesters, func(who requester) report.Axis { return who.Axis })
	var subjects []*subject
	var answer func(sample.Request) report.Cell
	var loaded *kube.Resource
	id := 0
	m.visit(func(s *subject, operation string, rows [][]sample.Request) {
		if s.Resource != loaded {
			answer = m.answerer(m.load(s.Request))
			loaded = s.Resource
		}
		panel := report.Panel{Kind: m.title(s), Operation: operation, ClusterScoped: isClusterScoped(s.Resource), Rows: make([][]report.Cell, len(rows))}
		for i, row := range rows {
			for _, r := range row {
				cell := answer(r)
				cell.ID = id
				id++
				panel.Rows[i] = append(panel.Rows[i], cell)
			}
		}
		drawn.Panels = append(drawn.Panels, panel)
		subjects = append(subjects, s)
	})
	drawn.Holes = m.holes(&drawn, subjects)
	if len(m.rules) > 1 {
		drawn.Comparison = comparison(drawn.Panels)
	}
	return drawn
}

// title has the group too where two resources on the map share a name.
func (m *Mapper) title(s *subject) string {
	r := s.Resource
	title := r.Title()
	if slices.ContainsFunc(m.subjects, func(other subject) bool { return other.Resource.Title() == title && other.Resource.GVK != r.GVK }) {
		title = r.APIVersion() + "/" + title
	}
	if s.aside != "" {
		title += " (" + s.aside + ")"
	}
	return title
}

// answerer judges requests for the resource that a scenario was loaded with.
func (m *Mapper) answerer(s *admission.Loaded) func(sample.Request) report.Cell {
	evaluation := s.Begin(m.options)
	// A rule and its generated rules count as one: the one that concerns the request most.
	answer := func(written *rule.Rule, r *request.Request) report.Result {
		for _, result := range s.Results(written.Document, r, evaluation) {
			if !result.Secondary && s.Rules[result.RuleIndex].Written().Node == written.Definition.Node {
				return result
			}
		}
		return report.Result{}
	}
	return func(r sample.Request) report.Cell {
		requests, _, problems := request.Read([]*yamlnode.Node{r.Node()}, s.Cluster)
		if len(requests) == 0 {
			return report.Cell{Outcome: report.OutcomeError, Summary: problems[0].Message}
		}
		first := answer(m.rules[0], requests[0])
		cell := report.Cell{Outcome: first.Outcome, Summary: first.Summary}
		if len(m.rules) > 1 {
			cell.Other = answer(m.rules[1], requests[0]).Outcome
			cell.Differs = (cell.Outcome == report.OutcomeApplies) != (cell.Other == report.OutcomeApplies)
		}
		m.NeedsX509 = m.NeedsX509 || evaluation.NeedsX509
		return cell
	}
}

func comparison(panels []report.Panel) string {
	var all, onlyFirst, onlySecond int
	for _, panel := range panels {
		for _, cell := range slices.Concat(panel.Rows...) {
			all++
			if cell.Differs && cell.Outcome == report.OutcomeApplies {
				onlyFirst++
			} else if cell.Differs {
				onlySecond++
			}
		}
	}
	if onlyFirst+onlySecond == 0 {
		return fmt.Sprintf("None of these %d requests tells the two apart. That is not a proof: other names, labels or fields still can.", all)
	}
	differ := fmt.Sprintf("They differ on %d of these %d requests", onlyFirst+onlySecond, all)
	switch {
	case onlySecond == 0:
		return differ + ", which only this rule selects."
	case onlyFirst == 0:
		return differ + ", which only the other rule selects."
	}
	return differ + fmt.Sprintf(": only this rule selects %d, and only the other selects %d.", onlyFirst, onlySecond)
}
