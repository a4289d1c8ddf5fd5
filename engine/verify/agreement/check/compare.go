package main

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"

	"whymatch/engine/verify/agreement"
)

// Kyverno is asked again about a difference. Some of its answers depend on the order of a Go map,
// and then any of them is right. A kind of difference that has once stayed gets only a few retries.
const (
	retries    = 64
	fewRetries = 6
)

type comparison struct {
	oracle      *agreement.Oracle
	judge       agreement.Judge
	part, total *tally
	unsettled   []string

	lock   sync.Mutex
	byKind map[string][]*agreement.Difference
}

// checked is a scenario with Kyverno's answers, and how the engine's compare.
type checked struct {
	agreement.Case
	difference  *agreement.Difference
	isUnsettled bool
}

func compare(oracle *agreement.Oracle, o options) error {
	c := &comparison{
		oracle: oracle, judge: agreement.NewJudge(), part: newTally(""), total: newTally("total"),
		byKind: map[string][]*agreement.Difference{},
	}
	fmt.Println(tallyHeading())
	if err := inParallel(o.eachScenario, c.check, c.count); err != nil {
		return err
	}
	c.startPart("")
	fmt.Println(c.total)
	if len(c.unsettled) > 0 {
		fmt.Println("\nKyverno has no steady answer for", strings.Join(c.unsettled, " "))
	}
	shrunk := c.printDifferences(o.show)
	if o.keep {
		if err := keep(shrunk); err != nil {
			return err
		}
	}
	if c.total.differ > 0 {
		return fmt.Errorf("%d of %d scenarios differ", c.total.differ, c.total.scenarios)
	}
	return nil
}

func (c *comparison) startPart(name string) {
	if c.part.scenarios > 0 {
		fmt.Println(c.part)
	}
	c.part = newTally(name)
}

func (c *comparison) check(scenario agreement.Case, judge agreement.Judge) (out checked, err error) {
	out.Case = scenario
	if scenario.Expect == nil && scenario.Admissions == nil && scenario.Invalid == "" {
		out.Case, err = c.oracle.Answer(scenario)
		if err != nil {
			return out, err
		}
	}
	out.difference = judge(out.Case)
	out.isUnsettled, err = isUnsettled(c.oracle, judge, out.Case, out.difference, c.retriesFor(out.difference))
	if d := out.difference; d != nil && !out.isUnsettled {
		c.lock.Lock()
		defer c.lock.Unlock()
		c.byKind[d.Kind] = append(c.byKind[d.Kind], d)
	}
	return out, err
}

func (c *comparison) retriesFor(d *agreement.Difference) int {
	c.lock.Lock()
	defer c.lock.Unlock()
	if d != nil && c.byKind[d.Kind] != nil {
		return fewRetries
	}
	return retries
}

func (c *comparison) count(scenario checked) {
	if part, _, _ := strings.Cut(scenario.Name, "/"); part != c.part.name {
		c.startPart(part)
	}
	c.part.add(scenario)
	c.total.add(scenario)
	if scenario.isUnsettled {
		c.unsettled = append(c.unsettled, scenario.Name)
	}
}

// isUnsettled is true if Kyverno crashes, or if it gives another answer at the point of the difference when asked again.
func isUnsettled(oracle *agreement.Oracle, judge agreement.Judge, c agreement.Case, d *agreement.Difference, retries int) (bool, error) {
	if c.CrashesKyverno() || d != nil && d.IsAtCrash() {
		return true, nil
	}
	if d == nil {
		return false, nil
	}
	for range retries {
		again, err := oracle.AskAgain(c)
		if err != nil {
			return false, err
		}
		if reflect.DeepEqual(again.Expect, c.Expect) && reflect.DeepEqual(again.Admissions, c.Admissions) {
			continue
		}
		if other := judge(again); other == nil || other.Kind != d.Kind || other.Subject != d.Subject {
			return true, nil
		}
	}
	return false, nil
}

// printDifferences prints the commonest kinds first, and returns the cases that it printed.
func (c *comparison) printDifferences(show int) (printed []agreement.Case) {
	judge := func(smaller agreement.Case) *agreement.Difference {
		answered, err := c.oracle.Answer(smaller)
		if err != nil || answered.Invalid != "" {
			return nil
		}
		return c.judge(answered)
	}
	kinds := slices.SortedFunc(maps.Keys(c.byKind), func(a, b string) int {
		return cmp.Or(len(c.byKind[b])-len(c.byKind[a]), cmp.Compare(a, b))
	})
	for _, kind := range kinds {
		found := c.byKind[kind]
		slices.SortFunc(found, func(a, b *agreement.Difference) int { return cmp.Compare(a.Case.Name, b.Case.Name) })
		fmt.Printf("\n=== %d × %s\n    in %s\n", len(found), kind, firstNames(found))
		for _, d := range found[:min(show, len(found))] {
			d = agreement.Shrink(d, judge)
			fmt.Printf("\n%v", d)
			printed = append(printed, d.Case)
		}
	}
	return printed
}

func firstNames(found []*agreement.Difference) string {
	const most = 5
	var names []string
	for _, d := range found[:min(most, len(found))] {
		names = append(names, d.Case.Name)
	}
	if len(found) > most {
		names = append(names, "…")
	}
	return strings.Join(names, " ")
}
