// Package scene turns a scenario's texts into a cluster with its policies installed, and judges
// each rule against each request.
package admission

import (
	"fmt"
	"slices"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/exception"
	"whymatch/engine/internal/extension"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/internal/input/paste"
	"whymatch/engine/internal/input/request"
	"whymatch/engine/report"
)

// MaxResults limits rules times requests.
const MaxResults = 200_000

// Scene is a scenario, read and installed. Its places hold until its Loader loads another.
type Scene struct {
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
	Named *Entry

	gate       exception.Gate
	extensions extension.Set
	// stored is the cluster without the kinds that the requests bring.
	stored *cluster.Cluster
}

// Loader loads one scenario after another, and redoes only what has changed.
type Loader struct {
	extensions              extension.Set
	policy, request, stored text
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
	t.source, t.read, t.pasted = source, &read, pasted
	return true
}

// NewLoader returns a loader that has seen nothing yet.
func NewLoader(extensions extension.Set) *Loader {
	l := &Loader{extensions: extensions, installer: installer{cel: extensions.CEL}}
	l.policy.reader.Source, l.request.reader.Source, l.stored.reader.Source = report.SourcePolicy, report.SourceRequest, report.SourceCluster
	return l
}

// Load reads the three texts and installs the policies. The requests come first, because they
// can bring custom kinds with them.
func (l *Loader) Load(scenario report.Scenario) *Scene {
	l.policy.update(scenario.Policy)
	l.request.update(scenario.Request)
	if l.stored.update(scenario.Cluster) {
		l.cluster, l.clusterProblems = cluster.Read(scenario.Cluster, l.stored.read.Objects)
	}
	s := &Scene{Scenario: scenario, extensions: l.extensions, stored: l.cluster, Installation: &Installation{}}
	for _, t := range []*text{&l.policy, &l.request, &l.stored} {
		if s.Problems = append(s.Problems, t.read.Problems...); t.read.Unreadable {
			s.Unreadable = append(s.Unreadable, t.reader.Source)
		}
	}
	if report.HasError(l.clusterProblems) {
		s.Unreadable = append(s.Unreadable, report.SourceCluster)
	}
	documents := l.installer.read(l.policy.read)
	var requestProblems []report.Problem
	s.Requests, s.Cluster, requestProblems = request.Read(l.request.read.Objects, l.cluster.WithPolicies(documents.policyNames))
	s.Problems = slices.Concat(s.Problems, requestProblems, l.clusterProblems)
	if len(s.Requests) == 0 && report.HasError(requestProblems) {
		s.Unreadable = append(s.Unreadable, report.SourceRequest)
	}

	if s.NeedsCEL = l.extensions.CEL == nil && (documents.usesCEL || s.Cluster.Settings.MatchConditions.Len() > 0); s.NeedsCEL {
		return s
	}
	if s.withinLimit(documents.writtenRules) {
		s.Installation = l.installer.install(documents, s.Cluster)
		s.gate = exception.NewGate(s.Cluster, documents.exceptions)
		s.Problems = slices.Concat(s.Problems, s.problems, s.gate.Problems(documents.exceptions), s.checkValues())
	}
	s.addPasted(slices.Concat(l.request.pasted, l.policy.pasted, l.stored.pasted))
	if len(s.Unreadable) > 0 || !s.withinLimit(len(s.Entries)) {
		s.Requests = nil
	}
	return s
}

func (s *Scene) withinLimit(rules int) bool {
	if rules*len(s.Requests) <= MaxResults {
		return true
	}
	first := s.Requests[MaxResults/rules]
	s.Problems = append(s.Problems, report.Error(report.CodeLimitExceeded, first.Node.HeadRange(), fmt.Sprintf(
		"%d rules and %d requests make more than 200,000 results. Split the requests: this is the first that does not fit.", rules, len(s.Requests))))
	s.Requests, s.Unreadable = nil, append(s.Unreadable, report.SourceRequest)
	return false
}

// Locate returns the request and the rule of a report's result.
func (s *Scene) Locate(result int) (r *request.Request, e *Entry, found bool) {
	if result < 0 || result >= len(s.Requests)*len(s.Entries) {
		return nil, nil, false
	}
	return s.Requests[result/len(s.Entries)], s.Entries[result%len(s.Entries)], true
}
