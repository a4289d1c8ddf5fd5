package workspace

import (
	"fmt"
	"net/url"
	"strings"
	"unicode/utf8"
)

const (
	maxNameLength = 100
	extension     = ".json"
)

// cleanName makes names that look alike equal.
func cleanName(name string) (string, error) {
	name = strings.Join(strings.Fields(name), " ")
	switch length := utf8.RuneCountInString(name); {
	case length == 0:
		return "", refuse(BadName, "A scenario needs a name.")
	case length > maxNameLength:
		return "", refuse(BadName, "A name can have %d characters, and this one has %d.", maxNameLength, length)
	}
	return name, nil
}

// numbered returns the nth choice of name: "web", "web (2)", "web (3)".
func numbered(name string, n int) string {
	if n == 1 {
		return name
	}
	suffix := fmt.Sprintf(" (%d)", n)
	stem := []rune(name)
	return strings.TrimSpace(string(stem[:min(len(stem), maxNameLength-len(suffix))])) + suffix
}

func pathOf(name string) string {
	return scenarioDir + "/" + url.PathEscape(name) + extension
}

func nameOf(fileName string) (string, bool) {
	escaped, isScenario := strings.CutSuffix(fileName, extension)
	name, err := url.PathUnescape(escaped)
	return name, isScenario && err == nil
}
