package main

import (
	"fmt"

	"whymatch/engine/practice/course"
	"whymatch/engine/verify/agreement"
	"whymatch/engine/verify/agreement/random"
)

type visitor func(agreement.Case) error

// eachScenario visits the cases in the given files or, with none, all of the project's own.
func (o options) eachScenario(visit visitor) error {
	sources := []func(visitor) error{eachExample, eachOfCourse, o.eachDrill, o.eachRandom}
	if o.withBodies {
		sources = []func(visitor) error{o.eachRandom}
	}
	if len(o.files) > 0 {
		sources = []func(visitor) error{o.eachInFiles}
	}
	for _, each := range sources {
		err := each(func(c agreement.Case) error {
			if !o.only.MatchString(c.Name) {
				return nil
			}
			return visit(c)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func eachExample(visit visitor) error {
	examples, err := agreement.Examples()
	if err != nil {
		return err
	}
	for _, c := range examples {
		if err := visit(c); err != nil {
			return err
		}
	}
	return nil
}

func eachOfCourse(visit visitor) error {
	c, err := course.Load()
	if err != nil {
		return err
	}
	return eachNamed(c.Scenarios(), visit)
}

func (o options) eachDrill(visit visitor) error {
	ideas, err := course.Ideas()
	if err != nil {
		return err
	}
	judge := course.NewJudge()
	for _, idea := range ideas {
		if !o.ideas.MatchString(idea.Name) {
			continue
		}
		for i := range o.drills {
			scenarios, err := course.DrillScenarios(judge, o.firstSeed+i, idea)
			if err == nil {
				err = eachNamed(scenarios, visit)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func eachNamed(scenarios []course.Named, visit visitor) error {
	for _, s := range scenarios {
		if err := visit(agreement.Case{Name: s.Name, Scenario: s.Scenario}); err != nil {
			return err
		}
	}
	return nil
}

func (o options) eachRandom(visit visitor) error {
	for _, theme := range random.Themes() {
		if o.withBodies && !random.IsAboutBodies(theme) {
			continue
		}
		for seed := o.firstSeed; seed < o.firstSeed+o.seeds; seed++ {
			name := fmt.Sprintf("%s/%d", theme, seed)
			if !o.only.MatchString(name) {
				continue
			}
			if err := visit(agreement.Case{Name: name, Scenario: random.Scenario(theme, seed), Live: random.IsLive(theme)}); err != nil {
				return err
			}
		}
	}
	return nil
}

func (o options) eachInFiles(visit visitor) error {
	for _, path := range o.files {
		for c, err := range agreement.ReadCases(path) {
			if err == nil {
				err = visit(c)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}
