package answer

import "strings"

const separator = "\n---\n"

// Join makes one text of several, so that a secret gets the same placeholder in each.
func Join(texts ...string) string { return strings.Join(texts, separator) }

// Split undoes the Join of some texts, once it has placeholders. They leave every line its number.
// What is missing from a text that was withheld comes out empty.
func Split(joined string, originals ...string) (texts []string) {
	lines := strings.Split(joined, "\n")
	for _, original := range originals {
		length := min(strings.Count(original, "\n")+1, len(lines))
		texts = append(texts, strings.Join(lines[:length], "\n"))
		lines = lines[min(length+1, len(lines)):]
	}
	return texts
}
