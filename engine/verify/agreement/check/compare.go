package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"whymatch/engine/verify/agreement"
)

// retries is how often Kyverno is asked again about a difference. Some of its answers depend on
// the order of a Go map, and then any of them is right.
const retries = 64

type comparison struct {
	oracle      *agreement.Oracle
	judge       agreement.Judge
	part, total *tally
	byKind      map[string][]*agreement.Difference
}

func compare(oracle *agreement.Oracle, o options) error {
	c := &comparison{
		oracle: oracle, judge: agreement.NewJudge(), part: newTally(""), total: newTally("total"),
		byKind: map[string][]*agreement.Difference{},
	}
	fmt.Println(tallyHeading())
	if err := o.eachScenario(c.check); err != nil {
		return err
	}
	c.startPart("")
	fmt.Println(c.total)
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

func (c *comparison) check(scenario agreement.Case) (err error) {
	if part, _, _ := strings.Cut(scenario.Name, "/"); part != c.part.name {
		c.startPart(part)
	}
	if scenario.Expect == nil && scenario.Admissions == nil && scenario.Invalid == "" {
		scenario, err = c.oracle.Answer(scenario)
		if err != nil {
			return err
		}
	}
	d, waiting := c.judge(scenario)
	unsettled, err := isUnsettled(c.oracle, c.judge, scenario, d)
	if err != nil {
		return err
	}
	c.part.add(scenario, waiting, unsettled, d != nil)
	c.total.add(scenario, waiting, unsettled, d != nil)
	if d != nil && !unsettled {
		c.byKind[d.Kind] = append(c.byKind[d.Kind], d)
	}
	return nil
}

// isUnsettled is true if Kyverno crashes, or if the difference is gone or another one when Kyverno is asked again.
func isUnsettled(oracle *agreement.Oracle, judge agreement.Judge, c agreement.Case, d *agreement.Difference) (bool, error) {
	if d == nil || c.CrashesKyverno() {
		return c.CrashesKyverno(), nil
	}
	for range retries {
		again, err := oracle.Ask(c)
		if err != nil {
			return false, err
		}
		if other, _ := judge(again); other == nil || other.Kind != d.Kind || other.Subject != d.Subject {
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
		d, _ := c.judge(answered)
		return d
	}
	kinds := slices.SortedFunc(maps.Keys(c.byKind), func(a, b string) int {
		return cmp.Or(len(c.byKind[b])-len(c.byKind[a]), cmp.Compare(a, b))
	})
	for _, kind := range kinds {
		found := c.byKind[kind]
		fmt.Printf("\n=== %d × %s\n", len(found), kind)
		for _, d := range found[:min(show, len(found))] {
			d = agreement.Shrink(d, judge)
			fmt.Printf("\n%v", d)
			printed = append(printed, d.Case)
		}
	}
	return printed
}
