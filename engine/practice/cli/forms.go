package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"whymatch/engine"
	"whymatch/engine/internal/base/collect"
	"whymatch/engine/practice"
	"whymatch/engine/report"
)

// Forms are the drills in which a test file is read. The suite runner answers them.
func Forms(e *engine.Engine) practice.Forms {
	return practice.Forms{
		practice.FormRows:   func(m practice.Material) (practice.Drill, error) { return poser{m, e}.failingRows() },
		practice.FormExpect: func(m practice.Material) (practice.Drill, error) { return poser{m, e}.expectedResult() },
	}
}

type poser struct {
	practice.Material
	engine *engine.Engine
}

// results are those that a drill offers. `warn` needs an annotation that no idea has.
var results = []string{"pass", "fail", "skip", "error"}

const rowCount = 3

// folder is about one request, which stands as the manifest that the CLI reads.
func (p poser) folder(policy, request int) folder {
	requests := p.Requests()
	drill := p.On(policy, request)
	drill.Request = requests[request].Manifest()
	return folder{engine: p.engine, drill: drill, requests: requests}
}

// drawTest expects what the right policy gives, but for a slip in about one row of three.
func (p poser) drawTest() ([]expectation, error) {
	meant, err := p.folder(0, 0).results()
	if err != nil {
		return nil, err
	}
	var test []expectation
	for _, request := range p.Order("rows", len(meant))[:rowCount] {
		result := cmp.Or(meant[request], "skip")
		if row := strconv.Itoa(request); p.Below("slip "+row, 3) == 0 {
			others := slices.DeleteFunc([]string{"pass", "fail", "skip"}, func(other string) bool { return other == result })
			result = others[p.Below("result "+row, len(others))]
		}
		test = append(test, expectation{request, result})
	}
	return test, nil
}

func (p poser) failingRows() (practice.Drill, error) {
	test, err := p.drawTest()
	if err != nil {
		return practice.Drill{}, err
	}
	policy := p.Below("policy", p.PolicyCount())
	f := p.folder(policy, test[0].request)
	rows, err := f.rows(test...)
	drill := f.asking("Which rows does `kyverno test` print as `Fail`? Choose all.", report.Code(ResourcesFile)+" holds the objects that the options describe.", test...)
	drill.Several = true
	drill.Judged = nil
	for i, row := range rows {
		own := p.folder(policy, test[i].request).drill
		scenario := report.Scenario{Policy: own.Policy, Request: own.Request, Cluster: own.Cluster}
		drill.Choices = append(drill.Choices, practice.Choice{
			Text:     fmt.Sprintf("Row %d, for %s.", i+1, f.requests[test[i].request].Described()),
			Right:    row.Result == ResultFail,
			Evidence: &practice.Evidence{Scenario: scenario, Summary: row.printed() + " " + row.Why},
		})
		drill.Judged = append(drill.Judged, own.Judged...)
	}
	none := !slices.ContainsFunc(drill.Choices, func(c practice.Choice) bool { return c.Right })
	drill.Choices = append(drill.Choices, practice.Choice{Text: "None: the test passes.", Exclusive: true, Right: none})
	return drill, err
}

func (r Row) printed() string {
	return "It prints " + report.Code(string(r.Result)) + " and " + report.Code(r.Reason) + "."
}

// drawTrial draws the rule's result first, so that none is a good guess.
func (p poser) drawTrial() (policy, request int, err error) {
	var found []string
	trials := map[string][][2]int{}
	for policy := range p.PolicyCount() {
		all, err := p.folder(policy, 0).results()
		if err != nil {
			return 0, 0, err
		}
		for request, result := range all {
			if trials[result] == nil {
				found = append(found, result)
			}
			trials[result] = append(trials[result], [2]int{policy, request})
		}
	}
	alike := trials[found[p.Below("answer", len(found))]]
	trial := alike[p.Below("trial", len(alike))]
	return trial[0], trial[1], nil
}

func (p poser) expectedResult() (practice.Drill, error) {
	policy, request, err := p.drawTrial()
	if err != nil {
		return practice.Drill{}, err
	}
	f := p.folder(policy, request)
	rows, err := f.rows(collect.Map(results, func(result string) expectation { return expectation{request, result} })...)
	if err != nil {
		return practice.Drill{}, err
	}
	drill := f.asking("With which `result` does this test pass?", report.Code(ResourcesFile)+" holds the object that is shown as the request.", expectation{request, "___"})
	drill.Reason = rows[0].Why
	takesAny := !slices.ContainsFunc(rows, func(row Row) bool { return row.Result != ResultPass })
	for i, result := range results {
		drill.Choices = append(drill.Choices, practice.Choice{Text: "Only " + report.Code(result) + ".", Right: !takesAny && rows[i].Result == ResultPass})
	}
	drill.Choices = append(drill.Choices, practice.Choice{Text: "Any of them.", Right: takesAny})
	if takesAny {
		drill.Reason += " So the CLI compares nothing. " + rows[0].printed() + " By custom you would write `skip`."
	}
	return drill, nil
}
