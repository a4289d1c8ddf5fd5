package redact

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/lazy"
	"whymatch/engine/internal/base/yamlnode"
)

var flagAlone = lazy.Regexp(`^--?[A-Za-z][\w.-]*$`)

// secretArguments reads a list as a command line, and gives the hint for each item that follows a flag.
func secretArguments(list *yamlnode.Node) map[int]hint {
	words := collect.Map(list.Items(), valueOf)
	if !slices.ContainsFunc(words, func(word string) bool { return strings.HasPrefix(word, "-") }) {
		return nil
	}
	hints := map[int]hint{}
	for i := 1; i < len(words); i++ {
		if flagAlone().MatchString(words[i-1]) && !strings.HasPrefix(words[i], "--") && !isShortFlag(words[i]) {
			hints[i] = hintOf(words[i-1])
		}
	}
	markAfterShortFlags(hints, programOf(list), words)
	return hints
}

func isShortFlag(word string) bool {
	return strings.HasPrefix(word, "-") && strings.Trim(word[1:], lowerLetters+"-") == ""
}

// programOf is the `command` that goes before a container's `args`.
func programOf(list *yamlnode.Node) string {
	if list.Key().Str() != "args" {
		return ""
	}
	return strings.Join(list.Parent().Get("command").Strings(), " ") + " "
}

// markAfterShortFlags finds what only the program's name gives away, as in `[redis-cli, -a, x]`.
func markAfterShortFlags(hints map[int]hint, program string, words []string) {
	for _, i := range wordsTouched(words, len(program), byShape(program+strings.Join(words, " "))) {
		if len(byShape(words[i])) == 0 {
			hints[i] = credential
		}
	}
}

// wordsTouched says in which words secrets start. They were found in a line that has the words from start on.
func wordsTouched(words []string, start int, found []secret) []int {
	var touched []int
	found = withoutOverlaps(found)
	for i, word := range words {
		end := start + len(word)
		for len(found) > 0 && found[0].start < end {
			if found[0].start >= start {
				touched = append(touched, i)
			}
			found = found[1:]
		}
		start = end + len(" ")
	}
	return slices.Compact(touched)
}
