package link

import (
	"regexp"
	"strings"

	"whymatch/engine/report"
)

// sourcesByName has, besides our own names, those that Kyverno's tools have for the same texts.
var sourcesByName = map[string]report.Source{
	"policy": report.SourcePolicy, "policies": report.SourcePolicy,
	"request": report.SourceRequest, "requests": report.SourceRequest,
	"resource": report.SourceRequest, "resources": report.SourceRequest,
	"cluster": report.SourceCluster,
}

var (
	plainForm = regexp.MustCompile(`(?is)^((?:.*&)?(?:policy|policies|requests?|resources?|cluster)=.*)`)
	// Half an escape, or the first bytes of a UTF-8 character.
	unfinishedEscape = regexp.MustCompile(`(?i)(%[0-9a-f]|%[cd][0-9a-f]%?|%e[0-9a-f](%[89ab][0-9a-f])?%?|%f[0-4](%[89ab][0-9a-f]){0,2}%?)$`)
	percentSign      = regexp.MustCompile(`(?i)%(?:[0-9a-f]{2})?`)
	// An & that starts no parameter is text that its author did not escape: "a && b", "&anchor".
	parameterStart = regexp.MustCompile(`(?:^|&)([\w-]+)=`)
)

// openPlain reads policy=…&request=…&cluster=…, written by hand or by a template.
func openPlain(fragment string) (s report.Scenario, err error) {
	if unfinishedEscape.MatchString(fragment) {
		return s, errCutOff
	}
	parameters := strings.TrimSuffix(wellEscaped(fragment), "&")
	values := parameterStart.Split(parameters, -1)[1:]
	for i, start := range parameterStart.FindAllStringSubmatch(parameters, -1) {
		source, isText := sourcesByName[strings.ToLower(start[1])]
		if !isText {
			continue
		}
		text, err := unescape(values[i])
		if err != nil {
			return s, err
		}
		s = s.WithText(source, joinDocuments(s.Text(source), text))
	}
	if max(len(s.Policy), len(s.Request), len(s.Cluster)) > maxTextBytes {
		return s, errTooLarge
	}
	return s, nil
}

func wellEscaped(fragment string) string {
	// Form encoders write a space as +, and never as %20. Anywhere else + is itself, as in "+(label)".
	if !strings.Contains(fragment, "%20") && !strings.Contains(fragment, " ") {
		fragment = strings.ReplaceAll(fragment, "+", " ")
	}
	return percentSign.ReplaceAllStringFunc(fragment, func(escape string) string {
		if escape == "%" {
			return "%25"
		}
		return escape
	})
}

func joinDocuments(first, second string) string {
	if first == "" || second == "" {
		return first + second
	}
	return first + "\n---\n" + second
}
