package rule

import (
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/policy"
)

// PodSecurity holds a Pod against the Pod Security Standards.
type PodSecurity func(PodQuestion) Effect

// PodQuestion is one Pod, or the object that has its template, and what a rule asks of it.
type PodQuestion struct {
	Rule   *policy.Rule
	Object *yamlnode.Node
	// Kind is the request's, which Kyverno writes into both of its objects.
	Kind string
	// Exceptions are those that select the request and list controls.
	Exceptions []*policy.Exception
	// Spend takes units from the rule's cost budget.
	Spend        func(units int) error
	SeeksChanges bool
}
