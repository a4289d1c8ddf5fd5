package course

import (
	"fmt"
	"hash/crc32"
	"os"
	"strconv"
	"strings"
	"testing"

	"whymatch/engine/practice"
	"whymatch/engine/practice/cli"
)

// A link names a drill by its seed and its idea, and a stored exam holds positions among its
// choices. If an idea's checksum changes, add a new idea instead.
func TestLinksAndExamsKeepTheirDrills(t *testing.T) {
	known, err := os.ReadFile("testdata/drills.txt")
	if err != nil {
		t.Fatal(err)
	}
	for _, idea := range allIdeas(t) {
		if line := fmt.Sprintf("%08x %s", checksum(t, idea), idea.Name); !strings.Contains(string(known), line+"\n") {
			t.Errorf("testdata/drills.txt lacks: %s", line)
		}
	}
}

// checksum leaves the wording out, which may change.
func checksum(t *testing.T, idea practice.Idea) uint32 {
	t.Helper()
	var text strings.Builder
	for seed := range 2 {
		drill, err := cli.Forms(complete).NewDrill(judge, strconv.Itoa(seed), idea)
		if err != nil {
			t.Fatal(err)
		}
		fmt.Fprintln(&text, drill.Form, drill.Policy, drill.Request)
		for _, choice := range drill.Choices {
			fmt.Fprintln(&text, choice.Right, choice.Outcome, choice.Result, choice.Decision, choice.YAML)
		}
	}
	return crc32.ChecksumIEEE([]byte(text.String()))
}
