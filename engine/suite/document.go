package suite

import (
	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
)

// document is a YAML document, or a part of one, and the file that it is in.
type document struct {
	file string
	node *yamlnode.Node
}

func (d document) place() Place { return d.placeOf(d.node) }

func (d document) placeOf(n *yamlnode.Node) Place {
	return Place{d.file, n.HeadRange().Or(d.node.HeadRange()).Line}
}

func (d document) kind() string { return d.node.Get("kind").Str() }

func (d document) name() string { return d.node.Get("metadata", "name").Str() }

func (d document) gvk() kube.GVK { return kube.KindOf(d.node.Get("apiVersion").Str(), d.kind()) }

func (d document) items(path ...string) []document {
	return documentsOf(d.file, d.node.Get(path...).Items())
}

func documentsOf(file string, nodes []*yamlnode.Node) []document {
	return collect.Map(nodes, func(n *yamlnode.Node) document { return document{file, n} })
}
