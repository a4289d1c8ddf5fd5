// Command check compares the engine with Kyverno. Run it with `./build.sh oracle`.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"regexp"

	"whymatch/engine/verify/agreement"
)

type options struct {
	firstSeed, seeds, drills, show int
	only, ideas                    *regexp.Regexp
	files                          []string
	keep, withBodies               bool
}

func main() {
	o := options{only: regexp.MustCompile(""), ideas: regexp.MustCompile("")}
	program := flag.String("oracle", "", "the `program` built from engine/verify/oracle")
	cache := flag.String("cache", "", "the `file` that keeps its answers")
	corpus := flag.Bool("corpus", false, "write the corpus anew, from these random scenarios")
	flag.IntVar(&o.firstSeed, "from", 0, "the first `seed`")
	flag.IntVar(&o.seeds, "seeds", 2500, "the `number` of random scenarios for each theme")
	flag.IntVar(&o.drills, "drills", 40, "the `number` of drills on each idea")
	flag.TextVar(o.ideas, "ideas", o.ideas, "make drills only on the ideas whose names match this `pattern`")
	flag.IntVar(&o.show, "show", 1, "the `number` of differences of each kind to shrink and print")
	flag.BoolVar(&o.keep, "keep", false, "add the printed differences to the corpus")
	flag.BoolVar(&o.withBodies, "bodies", false, "check only the random themes that are about bodies")
	flag.TextVar(o.only, "only", o.only, "check only the scenarios whose names match this `pattern`")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: ./build.sh oracle [OPTION...] [CASES.jsonl...]")
		flag.PrintDefaults()
	}
	flag.Parse()
	o.files = flag.Args()

	run := compare
	if *corpus {
		run = writeCorpus
	}
	oracle, err := agreement.OpenOracle(*program, *cache)
	if err == nil {
		err = errors.Join(run(oracle, o), oracle.Close())
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}
