package term

import "strings"

// PlainText is lines for a file: with no colour and no wrapping, whatever the terminal has.
func PlainText(lines ...Line) string {
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(escape.ReplaceAllString(line.wrap(0), "") + "\n")
	}
	return text.String()
}
