package jmespath

// Allowance pays for work that only explains a verdict, so that none of it is missing from the
// budget that the verdict needs. It is a fixed share of that budget.
type Allowance struct {
	spent   int
	isInUse bool
}

const budgetsPerAllowance = 4

// Pay runs work that spends from b, and leaves b as it was.
func (a *Allowance) Pay(b *Budget, work func()) {
	if a.isInUse {
		work()
		return
	}
	saved := *b
	b.limit /= budgetsPerAllowance
	b.spent = min(a.spent, b.limit)
	a.isInUse = true
	work()
	a.isInUse = false
	a.spent = b.spent
	*b = saved
}
