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
)

// answer is what the CLI says of one manifest.
type answer struct {
	rows []row
	// isBroken is set if it has stopped there.
	isBroken bool
}

// row has the CLI's JSON names.
type row struct{ Policy, Resource, Reason string }

const endOfRun = "\n=== end of run\n"

// answers runs the CLI on all the manifests at once, and again on the rest wherever it stops.
func answers(kyverno, keep string, manifests []string) (map[string]answer, error) {
	found := map[string]answer{}
	if kept, err := os.ReadFile(keep); err == nil {
		for output := range strings.SplitSeq(string(kept), endOfRun) {
			parse(output, found)
		}
		return found, nil
	}
	var all strings.Builder
	for rest := slices.Clone(manifests); len(rest) > 0; {
		arguments := []string{"test", "--output-format=json"}
		for _, manifest := range rest {
			arguments = append(arguments, filepath.Dir(manifest))
		}
		output, err := exec.Command(kyverno, arguments...).CombinedOutput()
		if _, hasRun := errors.AsType[*exec.ExitError](err); err != nil && !hasRun {
			return nil, err
		}
		all.WriteString(string(output) + endOfRun)
		known := len(found)
		if parse(string(output), found); strings.Contains(string(output), "\nTest Summary:") {
			break
		}
		if len(found) == known {
			return nil, fmt.Errorf("the CLI gets no further:\n%s", output)
		}
		rest = slices.DeleteFunc(rest, func(manifest string) bool { _, isDone := found[manifest]; return isDone })
	}
	if keep == "" {
		return found, nil
	}
	return found, os.WriteFile(keep, []byte(all.String()), 0o644)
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
