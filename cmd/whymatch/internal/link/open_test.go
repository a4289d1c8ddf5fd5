package link

import (
	"bytes"
	"compress/flate"
	"encoding/base64"
	"encoding/json"
	"errors"
	"math/bits"
	"os"
	"strings"
	"testing"

	"whymatch/engine/report"
	"whymatch/engine/sorting"
	"whymatch/examples"
)

// readShared reads a file that the tests of the page's readers read too.
func readShared[T any](t *testing.T, name string) (fixture T) {
	t.Helper()
	text, err := os.ReadFile("../../../../web/src/link/testdata/" + name)
	if err == nil {
		err = json.Unmarshal(text, &fixture)
	}
	if err != nil {
		t.Fatal(err)
	}
	return fixture
}

type frozenLinks struct {
	Scenario                  report.Scenario
	V1, V1WithChecksum, Plain string
	Official                  []struct {
		Link   string
		Fields sorting.PlaygroundFields
	}
}

func TestLinksOpenAsInThePage(t *testing.T) {
	type row struct {
		About, Link, Example, Refused string
		Opens                         *report.Scenario
	}
	for _, r := range readShared[[]row](t, "links.json") {
		got, err := Open(r.Link)
		example, _ := examples.Named(r.Example)
		var isRight bool
		switch {
		case r.Refused != "":
			isRight = err != nil && strings.Contains(err.Error(), r.Refused)
		case r.Example != "":
			isRight = err == nil && got == example && got.Policy != ""
		case r.Opens != nil:
			isRight = err == nil && got == *r.Opens
		default:
			isRight = errors.Is(err, ErrNoScenario)
		}
		if !isRight {
			t.Errorf("%s: %s gave %q, %v", r.About, r.Link, got, err)
		}
	}
}

func TestFrozenLinksOpen(t *testing.T) {
	frozen := readShared[frozenLinks](t, "frozen.json")
	wanted := map[string]report.Scenario{frozen.V1: frozen.Scenario, frozen.V1WithChecksum: frozen.Scenario, frozen.Plain: frozen.Scenario}
	for _, o := range frozen.Official {
		wanted[o.Link] = sorting.FromPlayground(o.Fields).Scenario
	}
	for link, want := range wanted {
		if got, err := Open("https://example.org/tools/" + link); err != nil || got != want {
			t.Errorf("%.40s gave %q, %v; want %q", link, got, err, want)
		}
	}
}

func TestALinkCutAtAnyPlaceIsCalledCutOff(t *testing.T) {
	frozen := readShared[frozenLinks](t, "frozen.json")
	padded := frozen.Official[0].Link
	for link, head := range map[string]string{frozen.V1: "#v1", padded[:len(padded)-6]: "#/?content="} {
		for end := len(head); end < len(link); end++ {
			if _, err := Open(link[:end]); !errors.Is(err, errCutOff) {
				t.Fatalf("%s gave %v", link[:end], err)
			}
		}
	}
}

func TestAChangedCharacterNeverOpensOtherText(t *testing.T) {
	frozen := readShared[frozenLinks](t, "frozen.json")
	link := frozen.V1WithChecksum
	for at := len("#v1="); at < len(link); at++ {
		for _, character := range "Ag_" {
			changed := link[:at] + string(character) + link[at+1:]
			if got, err := Open(changed); err == nil && got != frozen.Scenario {
				t.Errorf("%s gave %q", changed, got)
			}
		}
	}
}

func deflatedLink(payload string) string {
	var deflated bytes.Buffer
	writer, _ := flate.NewWriter(&deflated, flate.BestSpeed)
	_, _ = writer.Write([]byte(payload))
	_ = writer.Close()
	return "#v1=" + base64.RawURLEncoding.EncodeToString(deflated.Bytes())
}

// growingLZ is the letter a, and then again and again "the phrase before, and one letter more": 5 GB in all.
func growingLZ() string {
	var sextets []byte
	written := 0
	write := func(value, width int) {
		for bit := range width {
			if written%6 == 0 {
				sextets = append(sextets, 0)
			}
			sextets[written/6] |= byte(value>>bit&1) << (5 - written%6)
			written++
		}
	}
	write(lzNarrowCharacter, 2)
	write('a', 8)
	for code := 4; code < 100_000; code++ {
		write(code, bits.Len(uint(code)))
	}
	for i, sextet := range sextets {
		sextets[i] = lzAlphabet[sextet]
	}
	return string(sextets)
}

// Two of the links have no end, so a reader that inflated all of them first would call them cut off.
func TestTooMuchIsRefusedWhileItInflates(t *testing.T) {
	endless := deflatedLink(strings.Repeat("a", 40<<20))
	for _, link := range []string{
		deflatedLink(`{"policy":"` + strings.Repeat("a", maxTextBytes+1) + `"}`), endless[:len(endless)-12], "#/?content=" + growingLZ(),
	} {
		if _, err := Open(link); !errors.Is(err, errTooLarge) {
			t.Errorf("%.40s gave %v", link, err)
		}
	}
}
