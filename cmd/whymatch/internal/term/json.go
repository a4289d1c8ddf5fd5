package term

import (
	"encoding/json"
	"fmt"
	"strings"
)

// PrintJSON prints a value as indented JSON.
func PrintJSON(value any) {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(value) // our own types always encode
	PrintEncoded(text.String())
}

// PrintEncoded prints some JSON. encoding/json leaves a few controls in strings, and their escapes have the same value.
func PrintEncoded(text string) {
	for line := range strings.Lines(text) {
		content := strings.TrimSuffix(line, "\n")
		fmt.Fprint(Out(), Inert(content), line[len(content):])
	}
}
