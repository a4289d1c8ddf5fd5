package compare

import (
	"slices"
	"strconv"
	"strings"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// Policies returns the part of the comparison that needs no request: what comes, goes, or stops installing.
func (c *Comparer) Policies() report.Comparison {
	part := report.NewComparison()
	c.load("")
	var named [2]map[string]*rule.Document
	texts := [2]map[string]bool{{}, {}}
	for i, s := range c.sides {
		named[i] = map[string]*rule.Document{}
		for _, d := range s.Documents {
			named[i][titleOf(d)] = d
			texts[i][printOf(d)] = true
		}
	}
	for _, i := range []int{after, before} {
		for _, d := range c.sides[i].Documents {
			if !texts[1-i][printOf(d)] {
				c.describeDocument(&part, i, d, named[1-i][titleOf(d)])
			}
		}
	}
	return part
}

func printOf(d *rule.Document) string {
	return strconv.FormatBool(d.Refused) + printOfNode(d.Root)
}

// printOfNode is the same in whatever order the fields are written.
func printOfNode(n *yamlnode.Node) string { return yamlnode.JSON(yamlnode.From(n.Value())) }

func keyOf(d *rule.Document) string {
	switch {
	case d.Policy != nil:
		return d.Policy.Key()
	case d.Exception != nil:
		return d.Exception.Key()
	}
	return d.Root.Get("metadata", "name").Str()
}

func titleOf(d *rule.Document) string {
	kind := d.Root.Get("kind").Str()
	if d.Policy != nil {
		kind = d.Policy.Kind
	}
	return strings.TrimSpace(kind + " " + report.Code(keyOf(d)))
}

// describeDocument is for one that the other side lacks, or has in another version, which is its namesake.
func (c *Comparer) describeDocument(part *report.Comparison, i int, d, namesake *rule.Document) {
	remark := report.Remark{Side: sideNames[i], At: d.Root.Nearest("metadata", "name").HeadRange()}
	say := func(event report.PolicyEvent, text string) {
		remark.Text = titleOf(d) + text
		part.Policies = append(part.Policies, report.PolicyChange{Event: event, Policy: keyOf(d), Remark: remark})
	}
	gap := func(text string) {
		remark.Text = titleOf(d) + text
		part.Gaps = append(part.Gaps, remark)
	}
	refusal := ""
	if d.Refused {
		first := d.Refusals()[0]
		refusal = first.Finding + "."
		remark.At = first.Range
	}
	successors := c.counterparts(i, d)
	ignored := c.sides[i].ignores(d)
	switch {
	case i == before && namesake != nil:
	case d.Policy == nil && d.Exception == nil:
		gap(" is not the same on both sides, and is no policy that whymatch judges.")
	case ignored != nil:
		gap(" " + whatBecame(i, namesake) + ", and was not tried, since " + ignored.Why + ". If your cluster reads it, give that cluster's settings.")
	case i == before && len(successors) == 0 && d.Policy != nil && len(policiesNamedBy(d)) == 0:
		say(report.PolicyRemoved, " is removed.")
	case i == before:
	case d.Refused && namesake != nil && namesake.Refused:
		gap(" has changed, and installs on neither side: " + refusal)
	case d.Refused && namesake != nil:
		say(report.PolicyRefused, " no longer installs: "+refusal)
	case d.Refused:
		say(report.PolicyRefused, " is new, and does not install: "+refusal)
	case namesake != nil && namesake.Refused:
		say(report.PolicyInstalled, " now installs. Before, "+namesake.Refusals()[0].Finding+".")
	case namesake != nil || d.Policy == nil || len(policiesNamedBy(d)) > 0: // an exception or a binding shows in its rules
	case len(successors) == 0:
		say(report.PolicyAdded, " is added.")
	default:
		say(report.PolicyReplaced, " is compared with "+report.Join(successors, "and")+".")
	}
}

func whatBecame(i int, namesake *rule.Document) string {
	switch {
	case namesake != nil:
		return "has changed"
	case i == before:
		return "is gone"
	}
	return "is new"
}

// ignores returns nil unless a document is an exception that installs, and that the side's cluster does not read.
func (s *side) ignores(d *rule.Document) *cluster.Ignored {
	if d.Exception == nil || d.Refused {
		return nil
	}
	return rule.Gate{Cluster: s.Loaded.Cluster}.Ignores(d.Exception, cluster.Admission)
}

// counterparts names the policies of the other side that a policy's rules are paired with.
func (c *Comparer) counterparts(i int, d *rule.Document) (titles []string) {
	for _, u := range c.sides[i].units {
		for _, other := range u.pair.units[1-i] {
			if u.Document == d && !slices.Contains(titles, titleOf(other.Document)) {
				titles = append(titles, titleOf(other.Document))
			}
		}
	}
	return titles
}
