package report

// Entry is a rule's result as a policy report and Kyverno's CLI spell it.
type Entry string

// The entries.
const (
	EntryPass  Entry = "pass"
	EntryFail  Entry = "fail"
	EntryWarn  Entry = "warn" // a failure of a policy that is not scored
	EntrySkip  Entry = "skip"
	EntryError Entry = "error"
	EntryNone  Entry = "none" // there is no entry
)
