package coverage

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/collect"
	"whymatch/engine/report"
)

// Combinations that no row, column or panel explains are listed up to this many.
const mostCombinations = 3

// spot is a cell's place on the map. A cluster-scoped panel has no row.
type spot struct{ panel, row, column int }

// survey knows which panels, rows and columns have a cell that the rule applies to.
type survey struct {
	*report.Coverage
	panels, rows, columns map[int]bool
	spots                 []spot
}

func newSurvey(drawn *report.Coverage) *survey {
	s := &survey{Coverage: drawn, panels: map[int]bool{}, rows: map[int]bool{-1: true}, columns: map[int]bool{}}
	for p, panel := range drawn.Panels {
		for r, row := range panel.Rows {
			if panel.ClusterScoped {
				r = -1
			}
			for c, cell := range row {
				s.spots = append(s.spots, spot{p, r, c})
				if cell.Outcome == report.OutcomeApplies {
					s.panels[p] = true
					s.rows[r] = true
					s.columns[c] = true
				}
			}
		}
	}
	return s
}

func (s *survey) cell(at spot) report.Cell { return s.Panels[at.panel].Rows[max(at.row, 0)][at.column] }

// holes names each row, column and panel in which the rule never applies, with the reason from a
// cell that nothing else is wrong with. Each panel has its item in subjects.
func (m *Mapper) holes(drawn *report.Coverage, subjects []*subject) []string {
	s := newSurvey(drawn)
	holes := []string{}
	if len(s.spots) == 0 {
		return []string{"Everything: the rule names no kind that a request could be for."}
	}
	if len(s.panels) == 0 {
		return []string{"Every request on the map. " + s.cell(s.spots[0]).Summary}
	}
	add := func(what string, pick func(spot) bool) {
		if i := slices.IndexFunc(s.spots, pick); i >= 0 {
			holes = append(holes, what+". "+s.cell(s.spots[i]).Summary)
		}
	}
	for r, namespace := range m.namespaces {
		what := "Anything in " + report.Code(namespace.Label)
		if namespace.isNew {
			what = "Anything in a namespace that is created tomorrow"
		}
		add(what, func(at spot) bool { return at.row == r && !s.rows[r] && s.panels[at.panel] && s.columns[at.column] })
	}
	for c, who := range m.requesters {
		add("Anything from "+who.phrase, func(at spot) bool { return at.column == c && !s.columns[c] && s.panels[at.panel] && s.rows[at.row] })
	}
	for first := 0; first < len(s.Panels); {
		var missed []int
		last := first
		for ; last < len(s.Panels) && subjects[last] == subjects[first]; last++ {
			if !s.panels[last] {
				missed = append(missed, last)
			}
		}
		if len(missed) > 0 {
			add(s.describePanels(missed, len(missed) == last-first && !subjects[first].isNamed), func(at spot) bool {
				return at.panel == missed[0] && s.rows[at.row] && s.columns[at.column]
			})
		}
		first = last
	}
	run, _ := asRun(m.rules[0], m.options)
	return append(append(holes, m.combinations(s)...), unexplored(run)...)
}

func (s *survey) describePanels(panels []int, isWholeKind bool) string {
	kind := report.Code(s.Panels[panels[0]].Kind)
	if isWholeKind {
		return "Any request for " + kind
	}
	operations := collect.Map(panels, func(panel int) string { return s.Panels[panel].Operation })
	return report.Join(operations, "and") + " of " + kind
}

func (m *Mapper) combinations(s *survey) (holes []string) {
	var reasons []string
	for _, at := range s.spots {
		cell := s.cell(at)
		if cell.Outcome == report.OutcomeApplies || !s.panels[at.panel] || !s.rows[at.row] || !s.columns[at.column] ||
			slices.Contains(reasons, cell.Summary) || len(holes) == mostCombinations {
			continue
		}
		what := []string{s.describePanels([]int{at.panel}, false), "by", m.requesters[at.column].phrase}
		if at.row >= 0 {
			what = append(what, "in", report.Code(m.namespaces[at.row].Label))
		}
		holes = append(holes, strings.Join(what, " ")+". "+cell.Summary)
		reasons = append(reasons, cell.Summary)
	}
	return holes
}
