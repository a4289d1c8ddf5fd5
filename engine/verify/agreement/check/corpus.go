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
	plainSample = 50
)

// writeCorpus keeps a sample of each theme, and every scenario in which Kyverno says something
// that it said in no earlier one. It also asks Kyverno again about the differences once found.
func writeCorpus(oracle *agreement.Oracle, o options) error {
	var corpus []agreement.Case
	seen, taken, judge := map[string]bool{}, map[string]int{}, agreement.NewJudge()
	err := o.eachRandom(func(c agreement.Case) error {
		c, err := oracle.Answer(c)
		theme, _, _ := strings.Cut(c.Name, "/")
		wanted := taken[theme] < plainSample
		for _, trait := range c.Traits() {
			wanted, seen[trait] = wanted || !seen[trait], true
		}
		if err != nil || !wanted || c.Invalid != "" {
			return err
		}
		d, _ := judge(c)
		unsettled, err := isUnsettled(oracle, judge, c, d)
		if !unsettled {
			corpus = append(corpus, c.WithoutHints())
			taken[theme]++
		}
		return err
	})
	if err != nil {
		return err
	}
	fmt.Printf("%s: %d scenarios\n", corpusPath, len(corpus))
	if err := agreement.WriteCases(corpusPath, corpus); err != nil {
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
