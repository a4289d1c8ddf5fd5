package diff

import (
	"slices"
	"strings"
	"testing"
)

func TestAListThatIsCutSaysSoAndLeavesRoomForTheOthers(t *testing.T) {
	long := part{"Long", slices.Repeat([]string{"- " + strings.Repeat("x", 97) + "\n"}, 30)}
	got := fitted([]part{long, {"Short", []string{"- last\n"}}}, 1_050)
	for _, want := range []string{"<summary>2 more</summary>", "_20 more items did not fit", "- last\n"} {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in:\n%s", want, got)
		}
	}
}

func TestProseHasNoMeaningInMarkdown(t *testing.T) {
	for sentence, want := range map[string]string{
		"a <img> and [x](y) in `<b>`": "a \\<img\\> and \\[x\\](y) in `<b>`",
		"ask @ops, see #12":           "ask  `@ops,`  see  `#12` ",
		"an open ` mark\n# title":     "an open \\` mark \\# title",
	} {
		if got := prose(sentence); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
