// Command export prints the course as JSON, for the site. With -scenarios it prints every scenario
// of the course, and of some drills on each idea, one a line, for real Kyverno to answer.
package main

import (
	"encoding/json"
	"flag"
	"log"
	"os"

	"whymatch/engine/practice"
	"whymatch/engine/practice/course"
)

func main() {
	scenarios := flag.Bool("scenarios", false, "print scenarios instead of the course")
	seeds := flag.Int("seeds", 10, "with -scenarios, the number of drills on each idea")
	flag.Parse()
	if err := export(json.NewEncoder(os.Stdout), *scenarios, *seeds); err != nil {
		log.Fatal(err)
	}
}

func export(out *json.Encoder, scenarios bool, seeds int) error {
	c, err := course.Load()
	if err != nil {
		return err
	}
	if !scenarios {
		return out.Encode(c)
	}
	all := c.Scenarios()
	for _, idea := range practice.Ideas() {
		for seed := range seeds {
			drills, err := course.DrillScenarios(seed, idea)
			if err != nil {
				return err
			}
			all = append(all, drills...)
		}
	}
	for _, named := range all {
		if err := out.Encode(named); err != nil {
			return err
		}
	}
	return nil
}
