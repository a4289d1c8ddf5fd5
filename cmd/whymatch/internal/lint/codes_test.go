package lint

import (
	"strings"
	"testing"

	"whymatch/engine/report"
)

func TestTheManualHasEveryCodeThatIsFixed(t *testing.T) {
	for code := range safeFixes {
		if !isCode(code) {
			t.Errorf("%s is in no page of the manual", code)
		}
	}
}

func TestEveryCodeHasADescriptionThatCodeScanningTakes(t *testing.T) {
	const longest = 1000
	for code := range manual() {
		text := sarifRule(finding{Problem: report.Problem{Code: code}})["fullDescription"].(object)["text"].(string)
		if text == "" || len(text) > longest || strings.HasPrefix(text, "|") {
			t.Errorf("%s is described as %q", code, text)
		}
	}
}

func TestAMessageIsNoPlaceholderAndNoLink(t *testing.T) {
	const want = `{{{{ a }}}} [here\](b)`
	if got := sarifMessage("{{ a }} [here](b)")["text"]; got != want {
		t.Errorf("it is %s, want %s", got, want)
	}
}
