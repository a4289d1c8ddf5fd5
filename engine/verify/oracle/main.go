// Command oracle answers whymatch's question with Kyverno's own code, against a fake cluster and
// with no network. It is for tests only, and is a module of its own so that the engine never
// depends on Kyverno.
package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"os"
	"runtime/debug"
	"strings"

	"github.com/go-logr/logr"
	"k8s.io/klog/v2"
	ctrllog "sigs.k8s.io/controller-runtime/pkg/log"
)

const usage = `usage:
  oracle < cases.jsonl               add "expect" and "admissions" to each line
  oracle -bench < cases.jsonl        time Kyverno's selection work for each line
  oracle POLICY REQUEST [CLUSTER]    answer for three files, with Kyverno's reasons
  oracle -config                     print the ConfigMap of the chart's defaults
`

func main() {
	bench := flag.Bool("bench", false, "")
	config := flag.Bool("config", false, "")
	flag.Usage = func() { fmt.Fprint(os.Stderr, usage) }
	flag.Parse()

	klog.SetSlogLogger(slog.New(slog.DiscardHandler))
	ctrllog.SetLogger(logr.Discard())
	goOffline()

	base, err := loadDefaults()
	switch {
	case err != nil:
	case *config:
		var texts map[string]string
		texts, err = renderChart(nil, settingTemplates)
		fmt.Println(texts[configMapTemplate])
	case *bench:
		err = benchCases(base, os.Stdin, os.Stdout)
	case flag.NArg() == 0:
		debug.SetGCPercent(400)
		err = answerCases(base, os.Stdin, os.Stdout)
	case flag.NArg() == 2 || flag.NArg() == 3:
		err = answerFiles(base, flag.Args(), os.Stdout)
	default:
		flag.Usage()
		os.Exit(2)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "oracle:", err)
		os.Exit(1)
	}
}

// eachCase calls visit with every line's scenario and with all of the line's fields.
func eachCase(in io.Reader, visit func(scenario, map[string]any) error) error {
	lines := json.NewDecoder(in)
	for {
		var fields map[string]any
		if err := lines.Decode(&fields); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		text := func(key string) string { s, _ := fields[key].(string); return s }
		if err := visit(scenario{text("policy"), text("request"), text("cluster"), fields["live"] == true}, fields); err != nil {
			return err
		}
	}
}

func answerCases(base *defaults, in io.Reader, out io.Writer) error {
	lines := json.NewEncoder(out)
	lines.SetEscapeHTML(false)
	return eachCase(in, func(s scenario, fields map[string]any) error {
		for _, stale := range []string{"expect", "admissions", "bodies", "kyverno", "invalid"} {
			delete(fields, stale)
		}
		if fields["afresh"] == true { // the order of a Go map is in them too
			clear(connections)
		}
		a, err := s.answer(base)
		if err != nil {
			fields["invalid"] = err.Error()
			return lines.Encode(fields)
		}
		if !s.isLive {
			fields["expect"] = a.results
		}
		fields["bodies"] = a.bodiesRun()
		fields["admissions"] = a.admissions
		if messages := a.messages(); len(messages) > 0 {
			fields["kyverno"] = messages
		}
		return lines.Encode(fields)
	})
}

func answerFiles(base *defaults, paths []string, out io.Writer) error {
	var texts [3]string
	for i, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		texts[i] = string(text)
	}
	a, err := scenario{texts[0], texts[1], texts[2], true}.answer(base)
	if err != nil {
		return err
	}
	for _, note := range a.notes {
		fmt.Fprintln(out, note)
	}
	for _, r := range a.results {
		fmt.Fprintf(out, "%s: %s", r.label(), r.Outcome)
		if r.Delivery != "" {
			fmt.Fprintf(out, " (delivery: %s)", r.Delivery)
		}
		fmt.Fprintln(out, "", r.Status)
		if reason := cmp.Or(r.reason, r.Message); reason != "" {
			fmt.Fprintln(out, "    "+strings.ReplaceAll(reason, "\n", "\n    "))
		}
	}
	for i, f := range a.admissions {
		if f != nil {
			object, _ := json.Marshal(f.Object) // it came from JSON
			fmt.Fprintf(out, "request %d: %s, with %d warnings: %s\n", i, f.Decision, f.Warnings, cmp.Or(f.Message, string(object)))
		}
	}
	return nil
}
