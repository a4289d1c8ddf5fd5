// Package admission reads a scenario, installs its policies, and takes each request past their
// rules. It knows neither policy language.
package admission

import (
	"fmt"
	"slices"
	"strings"

	"whymatch/engine/internal/apiserver"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/internal/input/paste"
	"whymatch/engine/internal/input/request"
	"whymatch/engine/internal/rule"
	"whymatch/engine/internal/rule/delivery"
	"whymatch/engine/report"
)

// MaxResults limits rules times requests.
const MaxResults = 200_000

// Loaded is a scenario, read and installed. Its places hold until its Loader loads another.
type Loaded struct {
	report.Scenario
	Cluster  *cluster.Cluster
	Requests []*request.Request
	*Installation
	// Problems are those of reading and installing. Lints has the advice.
	Problems   []report.Problem
	Unreadable []report.Source
	// NeedsCEL is set if the scenario has CEL and the Loader has no extension for it.
	NeedsCEL bool
	// Named is the rule that a pasted denial or report names, or nil.
	Named *rule.Rule

	gate       rule.Gate
	extensions rule.Extensions
	policies   *policyText
	// stored is the cluster without the kinds that the requests bring.
	stored *cluster.Cluster
}

// Loader loads one scenario after another, and redoes only what has changed.
type Loader struct {
	// AsWritten installs a policy whatever Kyverno's controllers may do.
	AsWritten bool
	// AsCLI takes the policies and the cluster text as Kyverno's CLI does.
	AsCLI bool
	// Run is what the other batches of the requests add, if there are any.
	Run Run

	anySize                 bool
	extensions              rule.Extensions
	policy, request, stored text
	bringers                text
	cluster                 *cluster.Cluster
	clusterProblems         []report.Problem
	installer               installer
}

// text is one of the three, as last read.
type text struct {
	reader yamlnode.Reader
	source string
	read   *yamlnode.Text
	// pasted is what was taken out of it, because it cannot be judged.
	pasted []paste.Found
}

func (t *text) update(source string) (changed bool) {
	if t.read != nil && t.source == source {
		return false
	}
	read, pasted := paste.Sift(t.reader.Source, source, t.reader.Read(source))
	t.source = source
	t.read = &read
	t.pasted = pasted
	return true
}

// NewLoader returns a loader that has seen nothing yet.
func NewLoader(extensions rule.Extensions, dialects ...rule.Dialect) *Loader {
	l := &Loader{extensions: extensions, installer: installer{dialects: dialects}}
	l.policy.reader.Source = report.SourcePolicy
	l.request.reader.Source = report.SourceRequest
	l.stored.reader.Source = report.SourceCluster
	l.bringers.reader.Source = report.SourceRequest
	return l
}

// Second returns a loader like this one that has seen nothing yet.
func (l *Loader) Second() *Loader {
	second := NewLoader(l.extensions, l.installer.dialects...)
	if l.anySize {
		second.LiftSizeLimits()
	}
	return second
}

// LiftSizeLimits lets texts be of any length, and give any number of results.
func (l *Loader) LiftSizeLimits() {
	l.anySize = true
	for _, t := range []*text{&l.policy, &l.request, &l.stored, &l.bringers} {
		t.reader.AnySize = true
	}
}

// Load reads the three texts and installs the policies. The requests come first, because they
// can bring custom kinds with them.
func (l *Loader) Load(scenario report.Scenario) *Loaded {
	l.policy.update(scenario.Policy)
	l.request.update(scenario.Request)
	l.readCluster(scenario.Cluster)
	s := &Loaded{Scenario: scenario, extensions: l.extensions, stored: l.cluster, Installation: &Installation{}}
	for _, t := range []*text{&l.policy, &l.request, &l.stored} {
		s.Problems = append(s.Problems, t.read.Problems...)
		if t.read.Unreadable {
			s.Unreadable = append(s.Unreadable, t.reader.Source)
		}
	}
	if report.HasError(l.clusterProblems) {
		s.Unreadable = append(s.Unreadable, report.SourceCluster)
	}
	s.policies = l.installer.read(l.policy.read, l.AsCLI)
	var requestProblems []report.Problem
	s.Requests, s.Cluster, requestProblems = request.Read(l.request.read.Objects, l.withKindsOfRun(l.cluster.WithPolicies(s.policies.policyNames)))
	s.Cluster = s.Cluster.WithStoredKinds()
	if l.AsCLI {
		s.Cluster = s.Cluster.InCLI()
	}
	s.Problems = slices.Concat(s.Problems, requestProblems, l.clusterProblems)
	if len(s.Requests) == 0 && report.HasError(requestProblems) {
		s.Unreadable = append(s.Unreadable, report.SourceRequest)
	}

	s.NeedsCEL = s.policies.lacksDialect || l.extensions.CEL == nil && s.Cluster.Settings.MatchConditions.Len() > 0
	if s.NeedsCEL {
		return s
	}
	if l.anySize || s.withinLimit(s.policies.writtenRules) {
		s.Installation = l.installer.install(s.policies, s.Cluster, l.roles())
		s.gate = rule.NewGate(s.Cluster, s.policies.exceptions)
		s.Problems = slices.Concat(s.Problems, s.problems, s.gate.Problems(s.policies.exceptions), s.checkValues(l.Run.Names))
	}
	s.addPasted(slices.Concat(l.request.pasted, l.policy.pasted, l.stored.pasted))
	if len(s.Unreadable) > 0 || !l.anySize && !s.withinLimit(len(s.Rules)) {
		s.Requests = nil
	}
	return s
}

func (l *Loader) readCluster(text string) {
	if l.stored.update(text) {
		l.cluster, l.clusterProblems = cluster.Read(text, l.stored.read.Objects)
	}
}

func (l *Loader) roles() *cluster.Cluster {
	if l.AsWritten {
		return nil
	}
	return l.cluster
}

func (s *Loaded) withinLimit(rules int) bool {
	if rules*len(s.Requests) <= MaxResults {
		return true
	}
	first := s.Requests[MaxResults/rules]
	s.Problems = append(s.Problems, report.Error(report.CodeLimitExceeded, first.Node.HeadRange(), fmt.Sprintf(
		"%d rules and %d requests make more than 200,000 results. Split the requests: this is the first that does not fit.", rules, len(s.Requests))))
	s.Requests = nil
	s.Unreadable = append(s.Unreadable, report.SourceRequest)
	return false
}

// Begin starts one evaluation.
func (s *Loaded) Begin(options rule.Options) *rule.Evaluation {
	server := apiserver.Server{Cluster: s.Cluster}
	// The clock stays out of a report unless a rule may read it, so that the same scenario gives the same report.
	if strings.Contains(s.Policy, "creationTimestamp") {
		server.Now = options.Now
	}
	return &rule.Evaluation{Options: options, Extensions: s.extensions, Cluster: s.Cluster, Server: server, Gate: s.gate}
}

// Locate returns the request and the rule of a report's result, or nil for both.
func (s *Loaded) Locate(result int) (*request.Request, *rule.Rule) {
	if result < 0 || result >= len(s.Requests)*len(s.Rules) {
		return nil, nil
	}
	return s.Requests[result/len(s.Rules)], s.Rules[result%len(s.Rules)]
}

// Results answers for the rules of one policy. Of the other rules it runs only those that can
// change the request on its way there.
func (s *Loaded) Results(d *rule.Document, r *request.Request, e *rule.Evaluation) []report.Result {
	mutating := map[*rule.Document]bool{}
	for _, other := range s.Rules {
		if isMutation(other.Definition) {
			mutating[other.Document] = true
		}
	}
	isUnrelated := func(other *rule.Rule) bool { return other.Document != d && !mutating[other.Document] }
	results := Admit(slices.DeleteFunc(slices.Clone(s.Rules), isUnrelated), r, e).Results
	return slices.DeleteFunc(results, func(result report.Result) bool { return s.Rules[result.RuleIndex].Document != d })
}

// Result answers for one rule.
func (s *Loaded) Result(asked *rule.Rule, r *request.Request, e *rule.Evaluation) report.Result {
	results := s.Results(asked.Document, r, e)
	return results[asked.Index-results[0].RuleIndex]
}

// Lints returns advice on the policies. It is worked out once for a document and a cluster text.
func (s *Loaded) Lints() (problems []report.Problem) {
	for _, d := range s.policies.documents {
		if d.compiledWith != nil && d.lintedWith != s.stored {
			d.lints = d.Pin(d.dialect.Lint(&d.Document, s.Cluster))
			d.lintedWith = s.stored
		}
		problems = append(problems, d.Placed(d.lints)...)
	}
	return problems
}

// Describe shows the webhooks and the settings in use.
func (s *Loaded) Describe() report.Installation {
	return report.Installation{Webhooks: delivery.Describe(s.hooks), Settings: s.Cluster.Settings.Describe()}
}
