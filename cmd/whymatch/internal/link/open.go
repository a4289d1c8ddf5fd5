package link

import (
	"regexp"
	"strings"

	"whymatch/cmd/whymatch/internal/cli"
	"whymatch/engine/report"
	"whymatch/examples"
)

// forms are those of web/src/link/index.ts, in its order. Each opener gets what its pattern captures.
var forms = []struct {
	pattern *regexp.Regexp
	open    func(captured string) (report.Scenario, error)
}{
	{regexp.MustCompile(`(?i)^v1(?:=|%3D|$)([^&]*)`), openV1},
	{regexp.MustCompile(`(?i)^v(\d+)=`), refuseNewer},
	{regexp.MustCompile(`(?i)^example=([^&]*)`), openExampleLink},
	{regexp.MustCompile(`(?s)^/\?(.*)`), openOfficial},
	{regexp.MustCompile(`(?s)^(content=.*)`), openOfficial},
	{plainForm, openPlain},
}

// Open returns the scenario of a URL or a fragment, as the page opens it.
func Open(link string) (report.Scenario, error) {
	fragment := fragmentOf(link)
	for _, form := range forms {
		if found := form.pattern.FindStringSubmatch(fragment); found != nil {
			return form.open(found[1])
		}
	}
	return report.Scenario{}, ErrNoScenario
}

var (
	// The official playground's `policy` is a path in a repository, where ours is YAML.
	official = regexp.MustCompile(`^/\?(?:.*&)?(?:content=|policy=(?:[\w./-]|%2F)*(?:&|$))`)
	// What routers, templates and habit put between the # and the first name.
	lead = regexp.MustCompile(`^(?:/?[#?&!]+/?|/(\w+=))`)
	// The & before a name, in a link that was copied from HTML.
	escapedAmpersand = regexp.MustCompile(`(?i)&(?:(?:amp|#0*38|#x26)(?:;|%3B))+([\w-]+=)`)
)

func fragmentOf(link string) string {
	fragment := strings.TrimSpace(link[strings.Index(link, "#")+1:])
	fragment = escapedAmpersand.ReplaceAllString(fragment, "&$1")
	if official.MatchString(fragment) {
		return fragment
	}
	return lead.ReplaceAllString(fragment, "$1")
}

func openExampleLink(written string) (report.Scenario, error) {
	name, err := tidy(written)
	if err != nil {
		return report.Scenario{}, err
	}
	return OpenExample(name)
}

// OpenExample returns the scenario that `#example=NAME` opens.
func OpenExample(name string) (report.Scenario, error) {
	if name == "" {
		return report.Scenario{}, errCutOff
	}
	scenario, found := examples.Named(name)
	if !found {
		return scenario, cli.Fail("There is no example named “%.80s”. Check its spelling.", name)
	}
	return scenario, nil
}

func refuseNewer(version string) (report.Scenario, error) {
	return report.Scenario{}, cli.Fail("This link was made by a newer version of whymatch: its format is v%s, "+
		"and this version reads v1. Update whymatch.", version)
}
