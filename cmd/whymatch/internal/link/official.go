package link

import (
	"net/url"
	"regexp"
	"strings"

	"whymatch/cmd/whymatch/internal/cli"
	"whymatch/engine/report"
	"whymatch/engine/sorting"
)

var contentParameter = regexp.MustCompile(`(?:^|&)content=([^&]*)`)

// openOfficial reads the query in a link of the official Kyverno playground.
func openOfficial(query string) (s report.Scenario, err error) {
	content := contentParameter.FindStringSubmatch(query)
	if content == nil {
		parameters, _ := url.ParseQuery(query) // it only names the policy
		return s, cli.Fail("This Kyverno playground link holds no text: it only points to “%s” in the kyverno/policies "+
			"repository, and nothing is fetched from here.", parameters.Get("policy"))
	}
	encoded, err := tidy(content[1])
	if err != nil {
		return s, err
	}
	inflated, err := inflateLZ(strings.ReplaceAll(encoded, " ", "+"))
	if err != nil {
		return s, err
	}
	f, err := parseFields([]byte(inflated))
	if err != nil {
		return s, err
	}
	var p sorting.PlaygroundFields
	err = f.read([]namedText{
		{"policy", &p.Policy}, {"resource", &p.Resource}, {"oldResource", &p.OldResource}, {"context", &p.Context},
		{"config", &p.Config}, {"customResourceDefinitions", &p.CRDs}, {"clusterResources", &p.ClusterResources},
		{"exceptions", &p.Exceptions}, {"vapBindings", &p.VAPBindings},
	})
	if err != nil {
		return s, err
	}
	return sorting.FromPlayground(p).Scenario, nil
}
