package term

import "encoding/json"

// PrintJSON prints a value as indented JSON.
func PrintJSON(value any) {
	encoder := json.NewEncoder(Out())
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	// Our own types always encode, and Close tells of a failed write.
	_ = encoder.Encode(value)
}
