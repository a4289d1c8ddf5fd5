package cluster

import (
	"strings"

	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// MoreRoles is the remedy for a permission that a controller lacks.
const MoreRoles = "The chart gives Kyverno only a few permissions. Add a ClusterRole or, if your cluster has one, paste it into the Cluster text."

// AddRoles is the fix that writes what Grant gives.
func (c *Cluster) AddRoles(roles []*yamlnode.Node) []report.Fix {
	return report.Fixes("Add", "the missing ClusterRole", c.AppendDocument(roles[0], roles[1:]...))
}

// GrantNote offers the roles that would allow an access.
func (c *Cluster) GrantNote(lacking Access, at report.Range) report.Note {
	roles := c.Grant(lacking)
	return report.Note{
		Code: "missing-permission", At: at, Text: MoreRoles, Fixes: c.AddRoles(roles),
		Snippet: strings.Join(collect.Map(roles, func(role *yamlnode.Node) string { return yamlnode.YAML(role) }), "\n---\n"),
	}
}
