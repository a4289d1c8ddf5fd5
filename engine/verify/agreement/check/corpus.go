package main

import (
	"fmt"
	"strings"

	"whymatch/engine/verify/agreement"
)

const (
	corpusPath = "engine/verify/agreement/testdata/corpus.jsonl.gz"
	foundPath  = "engine/verify/agreement/testdata/found.jsonl"
	// plainSample is how many scenarios of each theme the corpus takes, whatever they show.
	plainSample = 10
)

// corpus takes a sample of each theme, and every scenario in which Kyverno says something that it
// said in no earlier one.
type corpus struct {
	judge agreement.Judge
	cases []agreement.Case
	seen  map[string]bool
	taken map[string]int
}

// offer leaves out a case that differs, because Kyverno's answer may vary. A real difference is kept with -keep.
func (k *corpus) offer(c agreement.Case) {
	if c.Invalid != "" {
		return
	}
	theme, _, _ := strings.Cut(c.Name, "/")
	isWanted := k.taken[theme] < plainSample
	for _, trait := range c.Traits() {
		isWanted = isWanted || !k.seen[trait]
		k.seen[trait] = true
	}
	if !isWanted {
		return
	}
	if d := k.judge(c); d != nil {
		fmt.Printf("%s is left out: %s\n", c.Name, d.Kind)
		return
	}
	k.cases = append(k.cases, c.WithoutHints())
	k.taken[theme]++
}

// writeCorpus offers the present corpus after the random scenarios, so that a short run keeps the
// rare cases. It also asks Kyverno again about the differences once found.
func writeCorpus(oracle *agreement.Oracle, o options) error {
	k := &corpus{judge: agreement.NewJudge(), seen: map[string]bool{}, taken: map[string]int{}}
	answer := func(c agreement.Case, _ agreement.Judge) (agreement.Case, error) { return oracle.Answer(c) }
	for _, each := range []func(visitor) error{o.eachRandom, options{files: []string{corpusPath}}.eachInFiles} {
		if err := inParallel(each, answer, k.offer); err != nil {
			return err
		}
	}
	fmt.Printf("%s: %d scenarios\n", corpusPath, len(k.cases))
	if err := agreement.WriteCases(corpusPath, k.cases); err != nil {
		return err
	}
	found, err := readFound()
	for i := 0; err == nil && i < len(found); i++ {
		found[i], err = oracle.Answer(found[i])
	}
	if err != nil {
		return err
	}
	return writeFound(found)
}

func keep(cases []agreement.Case) error {
	found, err := readFound()
	if err != nil {
		return err
	}
	return writeFound(append(found, cases...))
}

func readFound() (found []agreement.Case, err error) {
	err = options{files: []string{foundPath}}.eachInFiles(func(c agreement.Case) error {
		found = append(found, c)
		return nil
	})
	return found, err
}

func writeFound(found []agreement.Case) error {
	for i := range found {
		found[i] = found[i].WithoutHints()
	}
	return agreement.WriteCases(foundPath, found)
}
