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
	plainSample = 25
)

// corpus takes a sample of each theme, and every scenario in which Kyverno says something that it
// said in no earlier one.
type corpus struct {
	oracle *agreement.Oracle
	judge  agreement.Judge
	cases  []agreement.Case
	seen   map[string]bool
	taken  map[string]int
}

func (k *corpus) offer(c agreement.Case) error {
	c, err := k.oracle.Answer(c)
	if err != nil || c.Invalid != "" {
		return err
	}
	theme, _, _ := strings.Cut(c.Name, "/")
	isWanted := k.taken[theme] < plainSample
	for _, trait := range c.Traits() {
		isWanted = isWanted || !k.seen[trait]
		k.seen[trait] = true
	}
	if !isWanted {
		return nil
	}
	isSteady, err := k.isSteady(c)
	if isSteady {
		k.cases = append(k.cases, c.WithoutHints())
		k.taken[theme]++
	}
	return err
}

// isSteady is false for a case that differs only in some of Kyverno's runs.
func (k *corpus) isSteady(c agreement.Case) (bool, error) {
	unsettled, err := isUnsettled(k.oracle, k.judge, c, k.judge(c), retries)
	return !unsettled, err
}

// writeCorpus offers the present corpus after the random scenarios, so that a short run keeps the
// rare cases. It also asks Kyverno again about the differences once found.
func writeCorpus(oracle *agreement.Oracle, o options) error {
	k := &corpus{oracle: oracle, judge: agreement.NewJudge(), seen: map[string]bool{}, taken: map[string]int{}}
	if err := o.eachRandom(k.offer); err != nil {
		return err
	}
	if err := (options{files: []string{corpusPath}}).eachInFiles(k.offer); err != nil {
		return err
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
