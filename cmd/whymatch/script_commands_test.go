package main

import (
	"encoding/json"
	"os"
	"regexp"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"whymatch/cmd/whymatch/internal/link"
	"whymatch/engine/report"
)

// json PATH PATTERN checks that all of a value in the last output matches, as compact JSON unless it is
// a string. With ! and no pattern, the value is absent. A list has the members 0, 1, …, last and length.
func jsonHas(ts *testscript.TestScript, isAbsent bool, args []string) {
	var value any
	ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &value))
	for name := range strings.SplitSeq(args[0], ".") {
		value = membersOf(value)[name]
	}
	text, isString := value.(string)
	if !isString {
		encoded, _ := json.Marshal(value)
		text = string(encoded)
	}
	if isAbsent != (value == nil) || !isAbsent && !regexp.MustCompile(`(?s)^(?:`+args[1]+`)$`).MatchString(text) {
		ts.Fatalf("%s is %s", args[0], text)
	}
}

func membersOf(value any) map[string]any {
	list, isList := value.([]any)
	if !isList {
		members, _ := value.(map[string]any)
		return members
	}
	members := map[string]any{"length": len(list)}
	for i, item := range list {
		members[strconv.Itoa(i)] = item
		members["last"] = item
	}
	return members
}

var printedLink = regexp.MustCompile(`#v1=[\w-]+`)

// openlink FOLDER saves the three texts of the link in the last output.
func openLink(ts *testscript.TestScript, _ bool, args []string) {
	scenario, err := link.Open(printedLink.FindString(ts.ReadFile("stdout")))
	ts.Check(err)
	ts.Check(os.MkdirAll(ts.MkAbs(args[0]), 0o755))
	for _, source := range report.Sources {
		ts.Check(os.WriteFile(ts.MkAbs(args[0]+"/"+string(source)+".yaml"), []byte(scenario.Text(source)), 0o644))
	}
}

// madeUpSecret is the archives' secret, in any case, or its start in base64.
var madeUpSecret = regexp.MustCompile(`(?i)madeupvalue|bWFkZXVwdmFs`)

// concealed checks that the secret is neither in the last output nor in the link that it holds.
func concealed(ts *testscript.TestScript, _ bool, _ []string) {
	printed := ts.ReadFile("stdout") + ts.ReadFile("stderr")
	if address := printedLink.FindString(printed); address != "" {
		scenario, err := link.Open(address)
		ts.Check(err)
		printed += scenario.Policy + scenario.Request + scenario.Cluster
	}
	if madeUpSecret.MatchString(printed) {
		ts.Fatalf("a secret is in:\n%s", printed)
	}
}

var savings = map[string]func(string) (string, error){
	"crlf":    func(text string) (string, error) { return strings.ReplaceAll(text, "\n", "\r\n"), nil },
	"bom":     func(text string) (string, error) { return "\ufeff" + text, nil },
	"utf-16":  func(text string) (string, error) { return utf16.NewEncoder().String(text) },
	"latin-1": func(text string) (string, error) { return charmap.ISO8859_1.NewEncoder().String(text) },
}

var utf16 = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)

// resave FILE SAVING... writes a file again as another editor would.
func resave(ts *testscript.TestScript, _ bool, args []string) {
	text := ts.ReadFile(args[0])
	for _, saving := range args[1:] {
		var err error
		text, err = savings[saving](text)
		ts.Check(err)
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(text), 0o644))
}

// examples copies the repository's folder of that name.
func copyExamples(ts *testscript.TestScript, _ bool, _ []string) {
	ts.Check(os.CopyFS(ts.MkAbs("examples"), os.DirFS("../../examples")))
}
