// Package random makes seeded scenarios for comparing the engine with Kyverno. They are drawn from
// the rules in grammar/; each file in themes/ replaces some of them to stress one stage.
package random

import (
	"embed"
	"fmt"
	"hash/fnv"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"whymatch/engine/report"
	"whymatch/engine/verify/agreement/tree"
)

//go:embed grammar themes
var files embed.FS

var themes = sync.OnceValue(func() map[string]grammar {
	must := func(err error) {
		if err != nil {
			panic(err)
		}
	}
	base := grammar{}
	all := map[string]grammar{}
	must(base.read(files, "grammar/*.txt"))
	entries, err := files.ReadDir("themes")
	must(err)
	for _, entry := range entries {
		g := maps.Clone(base)
		must(g.read(files, "themes/"+entry.Name()))
		all[strings.TrimSuffix(entry.Name(), ".txt")] = g
	}
	return all
})

// Themes lists the names that Scenario takes.
func Themes() []string { return slices.Sorted(maps.Keys(themes())) }

// IsLive reports whether a theme is to be judged with the API server's part. Its objects are of a
// custom kind, to which the API server adds nothing that is compared.
func IsLive(theme string) bool { return themes()[theme]["live"] != nil }

// IsAboutBodies reports whether most of a theme's scenarios get as far as a rule's body.
func IsAboutBodies(theme string) bool { return themes()[theme]["before-bodies"] == nil }

// Scenario returns the same scenario for the same theme and seed.
func Scenario(theme string, seed int) report.Scenario {
	dice := newDice(theme, seed)
	e := newExpander(themes()[theme], dice)
	documents := func(name string) []*yaml.Node {
		text := e.expand("[<" + name + ">]")
		var list yaml.Node
		if err := yaml.Unmarshal([]byte(text), &list); err != nil {
			panic(fmt.Sprintf("%s/%d: %v in %s", theme, seed, err, text))
		}
		return list.Content[0].Content
	}
	policies := documents("policy-text")
	for range strings.Count(e.expand("<slips>"), "slip") {
		slip(dice, tree.Places(policies[dice.IntN(len(policies))]))
	}
	scenario := report.Scenario{Policy: tree.Write(policies), Request: tree.Write(documents("request-text"))}
	cluster := documents("cluster-text")
	if strings.Contains(scenario.Policy, "PolicyException") {
		cluster = append(cluster, documents("exception-values")...)
	}
	scenario.Cluster = tree.Write(cluster)
	return scenario
}

// Spoil returns the scenario with mistakes in any of its texts. They are still YAML.
func Spoil(s report.Scenario, seed, mistakes int) report.Scenario {
	dice := newDice("spoil", seed)
	for range mistakes {
		source := report.Sources[dice.IntN(len(report.Sources))]
		if documents := tree.Read(s.Text(source)); len(documents) > 0 {
			slip(dice, tree.AllPlaces(documents[dice.IntN(len(documents))]))
			s = s.WithText(source, tree.Write(documents))
		}
	}
	return s
}

func newDice(stream string, seed int) *rand.Rand {
	hash := fnv.New64a()
	hash.Write([]byte(stream))
	return rand.New(rand.NewPCG(uint64(seed), hash.Sum64()))
}
