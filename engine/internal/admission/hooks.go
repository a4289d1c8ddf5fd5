package admission

import "whymatch/engine/internal/rule/delivery"

// Hooks lists the webhooks of all the installed policies.
func (in *Installation) Hooks() []*delivery.Hook { return in.hooks }
