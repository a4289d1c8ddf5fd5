package classic

import (
	"whymatch/engine/internal/classic/accept"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/report"
)

// Authorize implements rule.Authorizer.
func (Dialect) Authorize(p *policy.Policy, c *cluster.Cluster) []report.Problem {
	return accept.Permissions(p, c)
}
