package condition

import (
	"whymatch/engine/internal/apiserver"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/internal/rule"
)

func environmentOf(c *cluster.Cluster) *Environment {
	return NewEnvironment(&rule.Evaluation{Cluster: c, Server: apiserver.Server{Cluster: c}}, nil)
}
