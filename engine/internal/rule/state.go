package rule

import (
	"slices"
	"time"

	"whymatch/engine/internal/apiserver"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/internal/input/request"
	"whymatch/engine/internal/rule/delivery"
	"whymatch/engine/report"
)

// Options are the choices of one evaluation.
type Options struct {
	// Now is the time that the time functions see.
	Now time.Time
	// Explain asks for a trace with each result.
	Explain bool
	// SeeksChanges makes each CEL condition work out what would turn it around.
	SeeksChanges bool
	// AsWritten leaves out all that the API server adds.
	AsWritten bool
	// AnyPermission lets Kyverno's controllers do whatever a rule asks.
	AnyPermission bool
	// AsCLI answers as Kyverno's CLI does. It is set only with AsWritten.
	AsCLI bool
	// Files are what the policy text was put together from.
	Files report.Files
}

// Evaluation is what all the requests of one call share.
type Evaluation struct {
	Options
	Extensions
	Cluster *cluster.Cluster
	Server  apiserver.Server
	Gate    Gate

	// Limits has a problem for each place where a check has run into a limit.
	Limits []report.Problem
	// NeedsX509 is set if an answer so far is wrong for lack of DecodeX509.
	NeedsX509 bool
	Cache     Cache
}

// Each result has the reason too, so the list of problems need not be endless.
const mostLimits = 100

// ReportLimit keeps one problem for a place, however many requests run into a limit there.
func (e *Evaluation) ReportLimit(problem report.Problem) {
	isKnown := slices.ContainsFunc(e.Limits, func(known report.Problem) bool { return known.Range == problem.Range })
	if !isKnown && len(e.Limits) < mostLimits {
		e.Limits = append(e.Limits, problem)
	}
}

// State is a request as it arrives at a rule. A changed object is a new State, with a fresh cache.
type State struct {
	*Evaluation
	Request *request.Request
	// Received is the object as Kyverno has got it, before the mutations of the same call.
	Received *yamlnode.Node
	Route    *delivery.Route
	Cache    Cache
}

// State takes up a request.
func (e *Evaluation) State(r *request.Request) *State {
	s := &State{Evaluation: e, Request: r, Received: r.Object}
	conditions := func(hook *delivery.Hook) report.Step { return e.CEL.WebhookConditions(hook, s) }
	s.Route = delivery.NewRoute(r, e.Cluster, conditions, e.Explain)
	s.Route.Converts = !e.AsWritten && !r.IsReview()
	s.Route.HeedsRoles = !e.AsWritten
	return s
}

// Cache holds what a dialect works out once for all of its rules: one value of each type.
type Cache []any

// Cached returns the cache's value of a type, and builds it on first need.
func Cached[T any](cache *Cache, build func() T) T {
	for _, held := range *cache {
		if value, fits := held.(T); fits {
			return value
		}
	}
	value := build()
	*cache = append(*cache, value)
	return value
}
