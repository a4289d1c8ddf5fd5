package lint

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// add walks a Kustomization or a Chainsaw test. Key is the nearest above the value.
func (f *folder) add(key string, value any) {
	switch value := value.(type) {
	case string:
		if key == "patchesStrategicMerge" {
			f.purposes = append(f.purposes, purpose{value, isPatch})
		} else {
			f.mentions = append(f.mentions, value)
		}
	case []any:
		for _, item := range value {
			f.add(key, item)
		}
	case map[string]any:
		if path := fileOfFailingScript(value); path != "" {
			f.purposes = append(f.purposes, purpose{path, isMeantToFail})
			return
		}
		why := purposeOfStep(key, value)
		for name, field := range value {
			if path, isText := field.(string); isText && why != "" && (name == "file" || name == "path") {
				f.purposes = append(f.purposes, purpose{path, why})
			} else {
				f.add(name, field)
			}
		}
	}
}

func purposeOfStep(key string, step map[string]any) string {
	switch {
	case key == "patches":
		return isPatch
	case key == "patch":
		return isTestPatch
	case key == "assert", key == "error":
		return isAssertion
	case expectsError(step["expect"]):
		return isMeantToFail
	}
	return ""
}

// expectsError reads a list of expectations, each with its checks.
func expectsError(expect any) bool {
	entries, _ := expect.([]any)
	return slices.ContainsFunc(entries, checksForError)
}

// checksForError reads Chainsaw's checks such as `($error != null): true` and `(contains($stderr, 'is not allowed')): true`.
func checksForError(step any) bool {
	fields, _ := step.(map[string]any)
	checks, _ := fields["check"].(map[string]any)
	for written, wanted := range checks {
		expression := strings.ReplaceAll(written, " ", "")
		holds := wanted != nil && wanted != false
		isAboutWarning := strings.Contains(strings.ToLower(fmt.Sprint(written, wanted)), "warning")
		switch {
		case strings.Contains(expression, "$error") && holds != strings.Contains(expression, "==null"):
			return true
		case strings.HasPrefix(expression, "(contains($stderr,") && holds && !isAboutWarning:
			return true
		}
	}
	return false
}

const sendsFile = `kubectl [^\n;&|]*-f +([\w./-]+)[^\n;&|]*`

// In a longer script than these, any command may be the one that fails.
var (
	onlySends       = regexp.MustCompile(`^\s*` + sendsFile + `\s*$`)
	failsIfAccepted = regexp.MustCompile(`^\s*if +` + sendsFile + `[;\n]\s*then\s+(?:echo [^\n;]*[;\n]\s*)*exit 1\b`)
)

// fileOfFailingScript returns the file that a script of Chainsaw is expected to have refused, or "".
func fileOfFailingScript(step map[string]any) string {
	script, _ := step["content"].(string)
	if found := onlySends.FindStringSubmatch(script); found != nil && checksForError(step) {
		return found[1]
	}
	if found := failsIfAccepted.FindStringSubmatch(script); found != nil {
		return found[1]
	}
	return ""
}
