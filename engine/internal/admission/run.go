package admission

import (
	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/internal/input/request"
	"whymatch/engine/report"
)

// Run is what some requests add to the answer for others, so that judging them in batches changes nothing.
type Run struct {
	// Bringers is YAML with each request that is the first to bring a custom kind or a subresource.
	Bringers string
	// Names are those of the requests' objects, which Values can refer to.
	Names []string
}

// Survey reads the requests of a scenario, and judges none.
func (l *Loader) Survey(scenario report.Scenario) (run Run) {
	l.request.update(scenario.Request)
	l.readCluster(scenario.Cluster)
	c := l.cluster
	for _, object := range l.request.read.Objects {
		requests, extended, _ := request.Read([]*yamlnode.Node{object}, c)
		if extended.Discovery.Key() != c.Discovery.Key() {
			run.Bringers += "---\n" + yamlnode.YAML(object) + "\n"
			c = extended
		}
		run.Names = append(run.Names, namesOf(requests)...)
	}
	return run
}

func (l *Loader) withKindsOfRun(c *cluster.Cluster) *cluster.Cluster {
	if l.Run.Bringers == "" {
		return c
	}
	l.bringers.update(l.Run.Bringers)
	_, c, _ = request.Read(l.bringers.read.Objects, c)
	return c
}

func namesOf(requests []*request.Request) []string {
	return collect.Map(requests, func(r *request.Request) string { return r.Name.Str() })
}
