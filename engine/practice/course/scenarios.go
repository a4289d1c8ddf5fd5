package course

import (
	"strconv"

	"whymatch/engine/practice"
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

// DrillScenarios lists the scenarios that mark one drill. An empty idea lets the seed choose.
func DrillScenarios(seed int, idea string) ([]Named, error) {
	drill, err := practice.NewDrill(strconv.Itoa(seed), idea)
	if err != nil {
		return nil, err
	}
	name := "drill/" + strconv.Itoa(seed) + "/" + drill.Idea
	if drill.Form != practice.FormChoose {
		return []Named{{name, practice.WithCases(report.Scenario{Policy: drill.Policy, Cluster: drill.Cluster}, drill.Cases)}}, nil
	}
	var all []Named
	for n, block := range drill.Blocks {
		scenario := practice.WithCases(report.Scenario{Policy: block.Policy, Cluster: drill.Cluster}, drill.Cases)
		all = append(all, Named{name + "/block-" + strconv.Itoa(n), scenario})
	}
	return all, nil
}
