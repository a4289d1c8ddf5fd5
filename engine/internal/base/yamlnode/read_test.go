package yamlnode

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"

	kubeyaml "sigs.k8s.io/yaml"

	"whymatch/engine/report"
)

var samples = []string{
	"a: [on, no, y, 010, 0x1F, 1_000, 1e3, .5, 1.0, ~, 2026-01-01, 1:30, '010', !!str 5, !!int '5', 9223372036854775807]",
	"on: 1\n010: 2\n1.5: 3",
	"base: &b {x: 1, y: 2}\nmore: &m {y: 3, z: 4}\nuse:\n  x: 0\n  <<: [*b, *m]\n  z: 5\ncopy: *b",
	"a: 1\na: 2",
	"literal: |\n  one\n   two\n\nfolded: >-\n  one\n  two\nplain: one\n  two # not this\n",
	"script: |\n  ---\n  cat <<EOF\n  ```\n  EOF\nafter: 1",
	"? complex\n: value\nempty:\nlist:\n-\n- - nested\n- {a: [b, {c: d}], e}",
	`{"a": "\u00e9\n", "b": [1, 2.5, null, true]}`,
	"emoji: 😀 and more\n'😀': \"x\"",
}

// throughJSON erases the difference between the number types.
func throughJSON(value any) (plain any) {
	text, _ := json.Marshal(value)
	_ = json.Unmarshal(text, &plain)
	return plain
}

func readAsKubectl(text string) (value any, err error) {
	converted, err := kubeyaml.YAMLToJSON([]byte(text))
	if err == nil {
		err = json.Unmarshal(converted, &value)
	}
	return value, err
}

func TestValuesAreThoseThatKubectlReads(t *testing.T) {
	for _, text := range samples {
		want, err := readAsKubectl(text)
		read := Read(report.SourcePolicy, text)
		if err != nil || len(read.Objects) != 1 || !reflect.DeepEqual(throughJSON(read.Objects[0].Value()), want) {
			t.Errorf("%q: want %v (%v), got %+v", text, want, err, read)
		}
	}
}

func TestColumnsCountUTF16Units(t *testing.T) {
	root := Read(report.SourceRequest, "---\n{😀: é, next: 'a b'}").Objects[0]
	if got, want := root.Get("next").Range(), (report.Range{Source: report.SourceRequest, Line: 2, Column: 15, EndLine: 2, EndColumn: 20}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestAnUnchangedDocumentIsKeptAndMoved(t *testing.T) {
	reader := Reader{Source: report.SourcePolicy}
	before := reader.Read("a: 1\n---\nb: 2\n").Objects[1]
	if after := reader.Read("a: 1\nc: 3\n---\nb: 2\n").Objects[1]; after != before || after.Range().Line != 4 {
		t.Errorf("kept: %v, at %+v", after == before, after.Range())
	}
}

func isInside(at report.Range, lines []string) bool {
	width := func(line int) int { return len(utf16.Encode([]rune(lines[line-1]))) }
	return at.Line >= 1 && at.Line <= at.EndLine && at.EndLine <= len(lines) &&
		at.Column >= 1 && at.Column <= width(at.Line)+1 && at.EndColumn <= width(at.EndLine)+1 && (at.Line < at.EndLine || at.Column <= at.EndColumn)
}

// FuzzRead wants every place to be in the text, and a reason for every text that is not read.
func FuzzRead(f *testing.F) {
	for _, text := range append(samples, "```\na: [\n```", "cat <<EOF\na: $b\nEOF", "a:\n\t- b", "a: {{ b }}", "a:\u00A0“b”\r\n", "&a [*a]") {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		read := Read(report.SourcePolicy, text)
		lines := strings.Split(withoutLoneReturns(text), "\n")
		if read.Unreadable != report.HasError(read.Problems) {
			t.Errorf("unreadable: %v, with %+v", read.Unreadable, read.Problems)
		}
		for _, problem := range read.Problems {
			if !isInside(problem.Range, lines) {
				t.Errorf("outside the text: %+v", problem)
			}
		}
		for _, root := range read.Objects {
			root.Walk(func(n *Node) {
				if !isInside(n.FieldRange(), lines) || !isInside(n.Span(0, len(n.Str())), lines) {
					t.Errorf("%v is outside the text: %+v", n.Value(), n.FieldRange())
				}
			})
		}
	})
}

// FuzzFormat wants any string that a fix writes to be read back as that string, here and by kubectl.
func FuzzFormat(f *testing.F) {
	for _, text := range []string{"", "on", "010", "1e3", "*-prod", "{{ a }}", "a: b", "a, b]", "<<", "line\nbreak", " padded ", "# no", "~", "1_0", "0o7"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) {
			return
		}
		want := map[string]any{"key": []any{text}}
		for _, written := range []string{YAML(want), Inline(want)} {
			read := Read(report.SourcePolicy, written)
			if theirs, err := readAsKubectl(written); len(read.Objects) != 1 || !reflect.DeepEqual(read.Objects[0].Value(), want) || !reflect.DeepEqual(theirs, want) {
				t.Errorf("%q does not read back as %q (%v)", written, text, err)
			}
		}
	})
}
