package coverage

import (
	"fmt"

	"whymatch/engine/internal/advice/partition"
	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/report"
)

// rows merges the resources that have the same outcome on each operation. Subresources stay apart from kinds.
func (s *survey) rows() []report.Row {
	rows := []report.Row{}
	positions := map[string]int{}
	var listed [][]*kube.Resource
	for _, targets := range byResource(s.targets) {
		first := targets[0]
		outcomes := collect.Map(targets, func(t *partition.Target) string { return t.Operation + string(s.nearest[t].Answers[0].Result.Outcome) })
		key := fmt.Sprint(first.IsOther, first.Resources[0].SubResource == "", outcomes)
		position, isKnown := positions[key]
		if !isKnown {
			position = len(rows)
			positions[key] = position
			rows = append(rows, report.Row{Kinds: []string{}, Cells: s.cells(targets)})
			listed = append(listed, nil)
		}
		if !first.IsOther {
			listed[position] = append(listed[position], first.Resources...)
		}
	}
	for i, resources := range listed {
		rows[i].Kinds = append(rows[i].Kinds, s.names(resources)...)
	}
	return rows
}

func (s *survey) cells(targets []*partition.Target) (cells []report.Cell) {
	for _, t := range targets {
		cells = append(cells, report.Cell{Operation: t.Operation, Example: ExampleOf(s.nearest[t])})
	}
	return cells
}

// byResource groups the targets that differ only in their operation.
func byResource(targets []*partition.Target) (groups [][]*partition.Target) {
	positions := map[*kube.Resource]int{}
	for _, t := range targets {
		position, isKnown := positions[t.Resources[0]]
		if !isKnown {
			position = len(groups)
			positions[t.Resources[0]] = position
			groups = append(groups, nil)
		}
		groups[position] = append(groups[position], t)
	}
	return groups
}
