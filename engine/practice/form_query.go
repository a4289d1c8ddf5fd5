package practice

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// query asks what `kyverno jp query` prints. The wrong choices are what the idea's other expressions give.
func (p *poser) query() Drill {
	request := p.dice.below("request", len(p.cases))
	drill := p.on(p.Right, request)
	drill.Request = p.Requests[request].Manifest()
	// The command reads the file as it is, so the object gets none of the API server's defaults.
	object := json.RawMessage(yamlnode.JSON(yamlnode.Read(report.SourceRequest, drill.Request).Objects[0]))
	var values, firstQueries []string
	for _, query := range p.Queries {
		if value := ValueAt(object, query); !slices.Contains(values, value) {
			values = append(values, value)
			firstQueries = append(firstQueries, query)
		}
	}
	// ValueAt has null for an error too, which the command would print as one.
	if len(values) < optionCount || slices.Contains(values, "null") {
		p.err = errors.New("the queries of the idea must give four different values, and no null")
		return Drill{}
	}
	query := p.Queries[p.dice.below("query", len(p.Queries))]
	right := slices.Index(values, ValueAt(object, query))
	var others []string
	for _, index := range p.dice.sample("values", len(values), optionCount, right) {
		drill.Choices = append(drill.Choices, Choice{Text: report.Code(values[index]), Right: index == right})
		if index != right {
			others = append(others, report.Code(values[index])+" is the value of `"+firstQueries[index]+"`.")
		}
	}
	drill.Reason = "It prints " + report.Code(values[right]) + ". " + strings.Join(others, " ")
	drill.Ask = "Which value does this print?"
	drill.About = "`kyverno jp query -c -i object.yaml \"" + query + "\"`, where `object.yaml` is the request's text."
	return drill
}
