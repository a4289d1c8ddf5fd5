package engine

import (
	"errors"

	"whymatch/engine/internal/advice/compare"
	"whymatch/engine/report"
)

// ErrUnreadable is the error of a comparison whose input has a problem that Evaluate reports.
var ErrUnreadable = errors.New("a text cannot be read, so the two cannot be compared")

// Version is one side of a comparison: policies with their exceptions, and the cluster that they are in.
type Version struct {
	Policy, Cluster string
	// Files are what the policy text was put together from.
	Files report.Files
}

// Comparer gives a comparison in parts, which report.Comparison.Add puts together: Policies, then
// Given for each batch of requests, then Derive for each of its Changes. Two that are made of the same
// input give the same parts, so they can share the work. It is not safe for concurrent use.
type Comparer = compare.Comparer

// Comparer installs both versions, and pairs their rules.
func (e *Engine) Comparer(old, now Version, options Options) *Comparer {
	return compare.New(e.sideOf(old, options), e.sideOf(now, options))
}

func (e *Engine) sideOf(version Version, options Options) compare.Side {
	options.Files = version.Files
	return compare.Side{Loader: e.loader.Second(), Policy: version.Policy, Cluster: version.Cluster, Options: options.forRules(false), Run: options.Run}
}

// Compare returns the requests that two versions treat differently: those of a text, and then derived ones.
func (e *Engine) Compare(old, now Version, requests string, options Options) (report.Comparison, error) {
	options.Run = e.Survey(report.Scenario{Request: requests, Cluster: now.Cluster})
	c := e.Comparer(old, now, options)
	return completed(c.Policies(), c, requests)
}

// Rivals are two sets of rules in one text. The numbers count Report.Rules.
type Rivals struct {
	Old []int `json:"old"`
	New []int `json:"new"`
}

// CompareRules says what it does to put some rules of a scenario in the place of others. Like Compare, it
// needs the engine of package full.
func (e *Engine) CompareRules(scenario report.Scenario, rivals Rivals, options Options) (report.Comparison, error) {
	options.Run = e.Survey(scenario)
	version := Version{scenario.Policy, scenario.Cluster, options.Files}
	c := compare.OfRules(e.sideOf(version, options), e.sideOf(version, options), [2][]int{rivals.Old, rivals.New})
	if c == nil {
		return report.Comparison{}, ErrNoResult
	}
	return completed(report.NewComparison(), c, scenario.Request)
}

func completed(all report.Comparison, c *Comparer, requests string) (report.Comparison, error) {
	if len(c.Unreadable(report.SideOld))+len(c.Unreadable(report.SideNew)) > 0 {
		return all, ErrUnreadable
	}
	given, problems := c.Given(requests)
	if given.Given == 0 && problems != nil {
		return all, ErrUnreadable
	}
	all.Add(given)
	for change := range c.Changes() {
		all.Add(c.Derive(change))
	}
	return all, nil
}
