package term

import (
	"slices"
	"strings"
)

const (
	gap = "  "
	// narrowestLast is the least room in which the last column wraps beside the others.
	narrowestLast = 40
)

// Table lays out rows as they come, so a column widens when a later row needs it. No cell is cut.
// Its last column is prose.
type Table struct {
	headings []string
	widths   []int
	// headed are the widths at the latest headings, or nil.
	headed []int
}

// NewTable returns a table that has no rows yet.
func NewTable(headings ...string) *Table {
	return &Table{headings: headings, widths: make([]int, len(headings))}
}

// Lines lays out more rows, each with a cell for each heading. In a terminal, columns that have moved
// get their headings again.
func (t *Table) Lines(rows [][]string) (lines []Line) {
	if len(rows) == 0 {
		return nil
	}
	isBeside := t.Fits(rows)
	leading := t.widths[:len(t.widths)-1]
	if t.headed == nil || screen.columns > 0 && !slices.Equal(t.headed, leading) {
		t.headed = slices.Clone(leading)
		headings := t.lead(t.headings)
		if isBeside {
			headings += t.headings[len(leading)]
		}
		lines = append(lines, Verbatim(Styled(Dim, strings.TrimSpace(headings))))
	}
	for _, row := range rows {
		if last := row[len(leading)]; isBeside {
			lines = append(lines, Verbatim(Led(t.lead(row), last).wrap(screen.columns)))
		} else {
			lines = append(lines, Verbatim(t.lead(row)), Led(gap+gap, last))
		}
	}
	return lines
}

// Fits widens the columns for some rows, and reports whether the last still has room beside the others.
func (t *Table) Fits(rows [][]string) bool {
	for _, row := range append([][]string{t.headings}, rows...) {
		for i, cell := range row {
			t.widths[i] = max(t.widths[i], Width(cell))
		}
	}
	last := min(t.widths[len(t.widths)-1], narrowestLast)
	return screen.columns == 0 || Width(t.lead(t.headings))+last <= screen.columns
}

// lead is all columns but the last.
func (t *Table) lead(row []string) string {
	var lead strings.Builder
	for i, cell := range row[:len(row)-1] {
		lead.WriteString(Padded(cell, t.widths[i]) + gap)
	}
	return lead.String()
}

// Padded fills a text up with spaces.
func Padded(text string, width int) string {
	return text + strings.Repeat(" ", max(0, width-Width(text)))
}
