package term

import "strings"

const (
	gap = "  "
	// widestColumn keeps one long name from pushing every row apart. A longer cell pushes only its own.
	widestColumn = 56
	// narrowestLast is the least room in which the last column wraps beside the others.
	narrowestLast = 40
)

// Table prints rows as they come, so a column widens when a later row needs it. Its last column is prose.
type Table struct {
	headings  []string
	widths    []int
	isStarted bool
}

// NewTable returns a table that has printed nothing yet.
func NewTable(headings ...string) *Table {
	return &Table{headings: headings, widths: make([]int, len(headings))}
}

// Print prints more rows, each with a cell for each heading.
func (t *Table) Print(rows [][]string) {
	if len(rows) == 0 {
		return
	}
	t.fit(t.headings)
	for _, row := range rows {
		t.fit(row)
	}
	if !t.isStarted {
		t.printHeadings()
	}
	for _, row := range rows {
		t.printRow(row)
	}
}

func (t *Table) fit(row []string) {
	for i, cell := range row[:len(row)-1] {
		t.widths[i] = max(t.widths[i], min(Width(cell), widestColumn))
	}
}

func (t *Table) printHeadings() {
	t.isStarted = true
	lead := t.lead(t.headings)
	if hasRoomBeside(lead) {
		lead += t.headings[len(t.headings)-1]
	}
	Print(Verbatim(Styled(Dim, strings.TrimSpace(lead))))
}

func (t *Table) printRow(row []string) {
	lead := t.lead(row)
	last := row[len(row)-1]
	if hasRoomBeside(lead) {
		Print(Verbatim(Led(lead, last).wrap(screen.columns)))
	} else {
		Print(Verbatim(lead), Led(gap+gap, last))
	}
}

// lead is all columns but the last.
func (t *Table) lead(row []string) string {
	var lead strings.Builder
	for i, cell := range row[:len(row)-1] {
		lead.WriteString(cell)
		lead.WriteString(strings.Repeat(" ", max(0, t.widths[i]-Width(cell))))
		lead.WriteString(gap)
	}
	return lead.String()
}

func hasRoomBeside(lead string) bool {
	return screen.columns == 0 || Width(lead)+narrowestLast <= screen.columns
}
