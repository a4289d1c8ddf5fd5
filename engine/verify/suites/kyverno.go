package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"whymatch/engine/internal/base/collect"
)

// answer is what the CLI says of one manifest.
type answer struct {
	rows []row
	// isBroken is set if it has stopped there.
	isBroken bool
}

// row has the CLI's JSON names.
type row struct{ Policy, Rule, Resource, Result, Reason string }

func (a answer) fails() bool {
	return a.isBroken || slices.ContainsFunc(a.rows, func(r row) bool { return r.Result == "Fail" })
}

const (
	endOfRun = "\n=== end of run\n"
	// mostAtOnce keeps a command line short, and what is lost when a run is interrupted.
	mostAtOnce = 100
)

// answers runs the CLI on the manifests that the kept file lacks: all at once, and again on the rest wherever it stops.
func answers(kyverno, keep string, manifests []string) (map[string]answer, error) {
	found := map[string]answer{}
	kept, _ := os.ReadFile(keep) // without it all are run
	for output := range strings.SplitSeq(string(kept), endOfRun) {
		parse(output, found)
	}
	isDone := func(manifest string) bool { _, isKnown := found[manifest]; return isKnown }
	for rest := slices.DeleteFunc(slices.Clone(manifests), isDone); len(rest) > 0; rest = slices.DeleteFunc(rest, isDone) {
		output, err := runCLI(kyverno, rest[:min(len(rest), mostAtOnce)])
		if err != nil {
			return nil, err
		}
		known := len(found)
		parse(output, found)
		if len(found) == known && strings.Contains(output, "\nTest Summary:") { // it says nothing of a manifest without results
			break
		} else if len(found) == known {
			return nil, fmt.Errorf("the CLI gets no further:\n%s", output)
		}
		kept = append(kept, output+endOfRun...)
		if keep == "" {
			continue
		}
		if err := os.WriteFile(keep, kept, 0o644); err != nil {
			return nil, err
		}
	}
	return found, nil
}

func runCLI(kyverno string, manifests []string) (string, error) {
	folders := collect.Map(manifests, filepath.Dir)
	arguments := []string{"test", "--output-format=json"}
	for _, folder := range folders { // the CLI finds one that is inside another by itself
		if !slices.ContainsFunc(folders, func(outer string) bool { return strings.HasPrefix(folder, outer+string(filepath.Separator)) }) {
			arguments = append(arguments, folder)
		}
	}
	output, err := exec.Command(kyverno, arguments...).CombinedOutput()
	if _, hasRun := errors.AsType[*exec.ExitError](err); hasRun {
		err = nil
	}
	return string(output), err
}

var (
	loading = regexp.MustCompile(`(?m)^Loading test .*\( (.*) \) \.\.\.$`)
	refused = regexp.MustCompile(`(?m)^  Path: (.*)$|^WARNING: test file \((.*)\) uses`)
	table   = regexp.MustCompile(`(?ms)^\[(\]|$.*?^\])$`)
)

// parse adds the answers of one run. A folder inside another is run twice, and the first time counts.
func parse(output string, found map[string]answer) {
	for _, match := range refused.FindAllStringSubmatch(output, -1) {
		found[match[1]+match[2]] = answer{isBroken: true}
	}
	starts := loading.FindAllStringSubmatchIndex(output, -1)
	current := ""
	for i, start := range starts {
		manifest, section := output[start[2]:start[3]], output[start[1]:]
		if i+1 < len(starts) {
			section = output[start[1]:starts[i+1][0]]
		}
		known, isKnown := found[manifest]
		if isKnown && manifest != current {
			continue
		}
		var rows []row
		err := json.Unmarshal([]byte(table.FindString(section)), &rows)
		found[manifest] = answer{append(known.rows, rows...), known.isBroken || err != nil}
		current = manifest
	}
}
