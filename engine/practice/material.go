package practice

import (
	"errors"

	"whymatch/engine/practice/internal/sketch"
)

// ErrUnknownForm is for a form that is neither this package's nor among the given Forms.
var ErrUnknownForm = errors.New("there is no such form")

// Forms are those that another package asks, because they need what the core module leaves out.
type Forms map[Form]func(Material) (Drill, error)

// Material is what such a form makes a drill of: an idea with its words, and the seed's dice.
type Material struct{ poser *poser }

// policies start with the right one, and leave out those that Kyverno refuses.
func (m Material) policies() []sketch.Policy {
	policies := []sketch.Policy{m.poser.Right}
	for _, made := range m.poser.Mistakes {
		if !made.Refused {
			policies = append(policies, made.Policy)
		}
	}
	return policies
}

// PolicyCount counts the idea's policies that Kyverno would install. The right one is 0.
func (m Material) PolicyCount() int { return len(m.policies()) }

// Requests are the idea's.
func (m Material) Requests() []sketch.Request { return m.poser.Requests }

// On starts a drill that shows a policy and a request.
func (m Material) On(policy, request int) Drill { return m.poser.on(m.policies()[policy], request) }

// Below draws a number from 0 to n-1.
func (m Material) Below(purpose string, n int) int { return m.poser.dice.below(purpose, n) }

// Order shuffles the numbers from 0 to n-1.
func (m Material) Order(purpose string, n int) []int { return m.poser.dice.order(purpose, n) }
