package cluster_test

import (
	"strconv"
	"sync"
	"testing"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/cluster"
)

// The runtime ends the process if they write to one map.
func TestWorkersLoadResourcesAtOnce(t *testing.T) {
	var workers sync.WaitGroup
	for worker := range 4 {
		workers.Go(func() {
			for i := range 5000 {
				kind := "Widget" + strconv.Itoa(4*i+worker)
				loaded := cluster.LoadedByCLI(yamlnode.Object("apiVersion", "example.com/v1", "kind", kind))
				if got := loaded.Get("metadata", "namespace").Str(); got != "default" {
					t.Errorf("a %s is in the namespace %q", kind, got)
				}
			}
		})
	}
	workers.Wait()
}
