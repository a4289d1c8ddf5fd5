package practice

import (
	"embed"
	"fmt"
	"io/fs"
	"strings"

	"whymatch/engine/practice/internal/sketch"
)

//go:embed ideas
var ideaFiles embed.FS

// numbered are the ideas that a seed alone chooses from. The list is closed, because its length
// decides what every seed means: a later idea is asked for by name. None of these needs CEL.
const numbered = `applies/compliant any-all/either any-all/both entries/fields entries/selector kinds/spelling kinds/groups
	subresources/scale subresources/exec names/wildcards names/namespaced-policy selectors/namespace
	selectors/annotations selectors/negative operations/protect operations/mutate exclude/either exclude/both
	broad-match/new-namespace identity/service-account identity/group-or-role identity/roles
	place-or-person/person place-or-person/place background/scan variables/own-name preconditions/optional-label
	preconditions/any-all operators/numbers operators/sets operators/cpu delivery/namespaces delivery/kinds
	autogen/controllers exceptions/one-workload enforcement/audit`

// idea is one need, with a policy that meets it and policies that people write by mistake.
type idea struct {
	Need, Point, Body string
	Right             sketch.Policy
	// Before is the ClusterPolicy that a CEL policy is meant to replace.
	Before   *sketch.Policy
	Mistakes []mistake
	// Requests spell the need out: each says whether the rule should select it.
	Requests []sketch.Request
}

type mistake struct {
	Policy sketch.Policy
	// Refused is set when Kyverno would not install the policy.
	Refused bool
	// Breaks is the index of a request that the policy gets wrong.
	Breaks int
}

// Ideas lists every idea as "topic/name".
func Ideas() []string {
	paths, _ := fs.Glob(ideaFiles, "ideas/*/*.yaml") // only a malformed pattern fails
	for i, path := range paths {
		paths[i] = strings.TrimSuffix(strings.TrimPrefix(path, "ideas/"), ".yaml")
	}
	return paths
}

func readIdea(name string, d dice) (*idea, error) {
	text, err := ideaFiles.ReadFile("ideas/" + name + ".yaml")
	if err != nil {
		return nil, fmt.Errorf("there is no drill named %q in this release", name)
	}
	var read idea
	return &read, sketch.Decode([]byte(fill(string(text), d)), &read)
}

// Translation is one selection in its old and its new spelling.
type Translation struct {
	Point  string `json:"point"`
	Before string `json:"before"`
	After  string `json:"after"`
}

// Translations has a worked example for each of the named ideas that replaces a ClusterPolicy.
func Translations(names []string) ([]Translation, error) {
	var translations []Translation
	for _, name := range names {
		read, err := readIdea(name, dice{"0"})
		if err != nil {
			return nil, err
		}
		if read.Before != nil {
			translations = append(translations, Translation{read.Point, read.Before.Selection(), read.Right.Selection()})
		}
	}
	return translations, nil
}
