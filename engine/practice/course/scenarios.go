package course

import (
	"fmt"
	"strconv"

	"whymatch/engine"
	"whymatch/engine/full"
	"whymatch/engine/practice"
	"whymatch/engine/practice/cli"
	"whymatch/engine/report"
)

// Named is a scenario with the name of what it belongs to, such as "lesson/kinds/solution".
type Named struct {
	Name string `json:"name"`
	report.Scenario
}

// Scenarios lists every scenario on which something that the course says depends.
func (c *Course) Scenarios() []Named {
	var all []Named
	addTask := func(name string, start report.Scenario, task *Task) {
		if len(task.Cases) == 0 { // its texts are a test file
			return
		}
		all = append(all,
			Named{name + "/start", practice.WithCases(start, task.Cases)},
			Named{name + "/solution", practice.WithCases(task.Solution, task.Cases)})
	}
	for i := range c.Lessons {
		lesson := &c.Lessons[i]
		all = append(all, Named{"lesson/" + lesson.Topic, lesson.Exhibit.Scenario})
		addTask("lesson/"+lesson.Topic, lesson.Exhibit.Scenario, &lesson.Task)
	}
	for i := range c.Differences {
		all = append(all, Named{"difference/" + c.Differences[i].ID, c.Differences[i].Exhibit.Scenario})
	}
	for i := range c.Questions {
		question := &c.Questions[i]
		name := "question/" + question.ID
		scenario := question.Exhibit.Scenario
		all = append(all, Named{name, scenario})
		for n, policy := range question.Policies {
			all = append(all, Named{name + "/option-" + strconv.Itoa(n), scenario.WithText(report.SourcePolicy, policy)})
		}
	}
	for i := range c.Challenges {
		challenge := &c.Challenges[i]
		name := "challenge/" + challenge.ID
		addTask(name, challenge.Start, &challenge.Task)
		for n, cheat := range challenge.Cheats {
			all = append(all, Named{name + "/cheat-" + strconv.Itoa(n), practice.WithCases(cheat, challenge.Task.Cases)})
		}
	}
	return all
}

// DrillScenarios lists the scenarios on which the answer to one drill rests.
func DrillScenarios(judge practice.Judge, seed int, idea practice.Idea) ([]Named, error) {
	drill, err := cli.Forms(full.New()).NewDrill(judge, strconv.Itoa(seed), idea)
	if err != nil {
		return nil, fmt.Errorf("drill %d of %s: %w", seed, idea.Name, err)
	}
	all := make([]Named, len(drill.Judged))
	for n, scenario := range drill.Judged {
		all[n] = Named{fmt.Sprintf("drill/%d/%s/%s-%d", seed, drill.Idea, drill.Form, n), scenario}
	}
	return all, nil
}

// NewJudge returns the whole engine, for tests and tools.
func NewJudge() practice.Judge {
	complete := full.New()
	return func(scenario report.Scenario, trace bool) (report.Report, error) {
		return complete.Evaluate(scenario, engine.Options{Trace: trace, NoAdvice: true}), nil
	}
}
